package ui

// Plugins lets the tests in a real window know every tab.
var Plugins = plugins
