package ui

import (
	"eventour/ui/internal/problems"
	"eventour/ui/internal/session"
)

// plugins are installed in this order, which is that of their tabs and menu items.
var plugins = []func(*session.Session){
	problems.Install,
}
