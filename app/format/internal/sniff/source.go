package sniff

import (
	"slices"
	"strings"
)

// languages have the extensions of their files, and the lines that declare something in them.
var languages = []struct {
	name, extensions string
	declaration      pattern
}{
	{"Go source code", ".go", compile(`^(package \w+$|import (\(|(\w+ )?")|func (\(.*\) )?\w+[(\[]|type \w+ (struct|interface) ?\{|(var|const) \($)`)},
	{"Java source code", ".java", compile(`^\s*(package [\w.]+;|import (static )?\w+(\.[\w*]+)+;|@(Test|Override)\b|(public |private |protected )(static |final |abstract )*(class|interface|enum|void) )`)},
	{"C# source code", ".cs", compile(`^\s*(using (static )?[A-Z][\w.]*;|namespace [A-Z][\w.]*|\[(Test|Fact|TestMethod|TestFixture)\b|public async Task)`)},
	{"C or C++ source code", ".c .h .cc .cpp .cxx .hpp", compile(`^(# *(include\s*[<"]|define \w|ifn?def \w|pragma \w|endif)|typedef |using namespace |(static )?(int|void|char|bool) \*?\w+\()`)},
	{"Python source code", ".py", compile(`^(import [\w.]+( as \w+|(, [\w.]+)*)$|from [\w.]+ import |\s*(async )?def \w+\(.*[:,(]$|class \w+(\(.*\))?:$|if __name__|""")`)},
	{"JavaScript or TypeScript source code", ".js .mjs .cjs .jsx .ts .tsx", compile(`^\s*(import .*['"];?$|export (default|const|function|class|interface|type|\{)|` +
		`(const|let|var) .*=|(async )?function\b.*\(|(describe|it|test)\(['"]|module\.exports|['"]use strict)`)},
	{"Rust source code", ".rs", compile(`^\s*(use \w+(::.+)+;|(pub )?(fn \w+.*\(|mod \w+ ?[;{])|#!?\[\w+|impl\b.*\{|let mut )`)},
	{"Ruby source code", ".rb", compile(`^\s*(require(_relative)? ['"]|def [\w.?!]+(\(.*\))?$|(RSpec\.)?(describe|it|context) .* do$|module [A-Z]\w*$|class \w+ < )`)},
	{"Kotlin or Scala source code", ".kt .kts .scala", compile(`^\s*(package \w+(\.\w+)+$|fun \w+\(|val \w+.* = |(data|case) class |object \w+.*\{)`)},
	{"Swift source code", ".swift", compile(`^\s*(import (Foundation|XCTest|UIKit|SwiftUI)$|@testable |func \w+\(.*\) (->|throws))`)},
	{"Perl source code", ".pl .pm", compile(`^\s*(use (strict|warnings|[A-Z]\w+::\w+).*;|package \w+(::\w+)+;|my [$@%(]|sub \w+ ?\{|=head\d )`)},
	{"PHP source code", ".php", compile(`^\s*(namespace \w+\\|public function )`)},
	{"a shell script", ".sh .bash .zsh", compile(`^\s*(set -[euxo]+|export \w+=|(if|while|for) .*; *(then|do)$|(fi|done|esac)$|\w+ ?\(\) ?\{$)`)},
	{"a Windows script", ".ps1 .bat .cmd", compile(`(?i)^\s*(@echo off|setlocal|param ?\(|\$\w+ = |(Write|Get|Set|Import)-\w+)`)},
	{"SQL", ".sql", compile(`(?i)^(create|alter|drop) (or replace |unique )?(table|view|index|function|schema|database) .*[(;]$`)},
	{"a style sheet", ".css .scss", compile(`^\s+[a-z-]+: [^;]+;$|^[.#]?[\w-]+ ?\{ ?[a-z-]+:.*\}$`)},
	{"a Makefile", ".mk", compile(`^(\.PHONY:|[A-Z_]+ *[:?+]= |\t.*\$[(@<^])`)},
	{"a Dockerfile", "", compile(`^(FROM \S+[:/]\S+|FROM scratch|(RUN|COPY|WORKDIR|ENTRYPOINT|CMD|EXPOSE) \S)`)},
	{"a Robot Framework suite", ".robot", compile(`^\*\*\* ?(Settings|Test Cases|Keywords|Variables)`)},
	{"YAML", ".yaml .yml", compile(`^(---$|\s*(- )?[\w.-]+:( [^;{]*[^;{,])?$)`)},
	{"source code", ".lua .r .dart .groovy .gradle .hs .ex .exs .erl .clj .lisp .vb .proto .tf .asm",
		compile(`^\s*(local \w+ = |\w+ <- |\((defn?|defun|define|ns) |syntax = "proto|module [\w.]+ .*where$|(Public |Private )?Sub \w+\(|End (Sub|If)$)`)},
}

var (
	comment = compile(`^\s*(//|/\*|\*|#( |$|#)|--( |$)|;)`)
	// opener matches a line whose sense goes on, indented, on the next.
	opener = compile(`([{(\[:,=]|=>|->|\b(do|then|else|begin|where)|\|)$|^\s*(def|class|module|function|if|for|while|(Public |Private )?Sub|SELECT|FROM|WHERE|\(\w+)\b|^[\w./%-]+:( |$)`)
	closer = compile(`^\s*([})\]]+[;,]?|end|fi|done|esac)$`)
	// statement matches a line that reads as code in most languages.
	statement = compile(`[;{}]$|\w\(.*\)|\w ?[:+]?= ?\S|^\s*[A-Z]{3,} \S+ \S`)
)

// sourceCode names a program or configuration by its extension, its blocks or the declaration that it starts with.
func sourceCode(extension string, lines []string) string {
	code := slices.DeleteFunc(slices.Clone(lines), comment.matches)
	for _, l := range languages {
		if slices.Contains(strings.Fields(l.extensions), extension) {
			return l.name
		}
	}
	if len(code) == 0 {
		return ""
	}
	name, most, starts := "source code", 0, false
	for _, l := range languages {
		if count := l.declaration.count(code); count > most {
			name, most, starts = l.name, count, l.declaration.matches(code[0])
		}
	}
	statements := statement.count(code)
	// A list of tests may start with a line that happens to declare something, but has no comments or further ones.
	declared := starts && name != "YAML" && (most > 1 || len(code) < 10 || len(code) < len(lines)) &&
		(statements > 0 || name == "a Dockerfile" || len(code) < len(lines)) && 5*(most+statements) >= 2*len(code)
	if declared || hasBlocks(code) || starts && name == "a Robot Framework suite" || most > 0 && 2*len(code) < len(lines) {
		if markdown.count(lines) > most {
			return Markdown
		}
		return name
	}
	return ""
}

// hasBlocks reports whether a fair share of the lines lie inside blocks, which a line that stands alone cannot.
func hasBlocks(lines []string) bool {
	blocks, inside, closers := 0, 0, 0
	for i := 1; i < len(lines); i++ {
		depth := indentation(lines[i])
		if depth >= indentation(lines[i-1])+2 && opener.matches(lines[i-1]) {
			blocks++
		}
		if depth >= 2 {
			inside++
		}
		if closer.matches(lines[i]) && strings.ContainsAny(lines[i-1], ";{})") {
			closers++
		}
	}
	return blocks > 0 && 6*inside >= len(lines) || closers > 0 && 8*closers >= len(lines) && opener.count(lines) >= closers
}

func indentation(line string) int {
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return len(indent) + 3*strings.Count(indent, "\t")
}
