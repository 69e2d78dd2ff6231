package ui

import (
	"eventour/ui/internal/animator"
	"eventour/ui/internal/attributes"
	"eventour/ui/internal/changes"
	"eventour/ui/internal/clusters"
	"eventour/ui/internal/cover"
	"eventour/ui/internal/evaluation"
	"eventour/ui/internal/kept"
	"eventour/ui/internal/learning"
	"eventour/ui/internal/machine"
	"eventour/ui/internal/problems"
	"eventour/ui/internal/publish"
	"eventour/ui/internal/requirements"
	"eventour/ui/internal/rules"
	"eventour/ui/internal/running"
	"eventour/ui/internal/runs"
	"eventour/ui/internal/sampling"
	"eventour/ui/internal/session"
	"eventour/ui/internal/tests"
)

// plugins are installed in this order, which is that of their tabs and menu items.
var plugins = []func(*session.Session){
	problems.Install,
	rules.Install,
	tests.Install,
	machine.Install,
	animator.Install,
	cover.Install,
	attributes.Install,
	clusters.Install,
	sampling.Install,
	running.Install,
	runs.Install,
	requirements.Install,
	evaluation.Install,
	changes.Install,
	kept.Install,
	publish.Install,
	learning.Install,
}
