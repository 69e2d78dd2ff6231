package scaffold

import (
	"embed"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"eventour/app/internal/words"
)

//go:embed files
var sources embed.FS

// A Language is a programming language with its test framework.
type Language struct {
	// Name is what --lang takes.
	Name, Label, Framework string
	StepsFile              string
	// Test has the commands that run the tests, and Results is the JUnit file that they leave. Adapter is the command
	// that serves the steps to a run. All are for the project's folder.
	Test             []string
	Results, Adapter string

	manifest string
	files    []file

	functions, params naming
	// testPrefix starts the name of a test function.
	testPrefix string
	// types are by a parameter's type in the model. That of "" holds any value.
	types map[string]string
	// declares is a regular expression for what comes before the name on a function's first line.
	declares string
	// escapeComment makes one line of text safe in a comment.
	escapeComment *strings.Replacer
	quote         func(string) string
	// object writes a step's arguments or its expected answer.
	object func([]field) string
	// check refuses a project that the language cannot hold.
	check func(*plan) error
}

// A file's source is a template's name or else, with an extension, a file to copy. The tester's own are written once.
type file struct {
	path, source string
	own          bool
}

const manifestName = "eventour_model.json"

// The steps file comes last in each list, so that a first scaffold that was cut short is still the first.
var languages = []*Language{
	{
		Name: "python", Label: "Python", Framework: "pytest", StepsFile: "steps.py", manifest: manifestName,
		Test: []string{"pytest --junitxml=results.xml"}, Results: "results.xml", Adapter: "python3 eventour.py",
		files: []file{
			{"eventour.py", "eventour.py", false}, {manifestName, "manifest", false}, {"test_model.py", "tests", false},
			{"README.md", "readme", true}, {".gitignore", "ignore", true}, {"requirements.txt", "requirements", true}, {"steps.py", "steps", true},
		},
		functions:     naming{snakeCase, "step", unicode.IsLetter, strings.Fields(pythonKeywords + " set_up tear_down")},
		params:        naming{snakeCase, "value", unicode.IsLetter, strings.Fields(pythonKeywords + " self")},
		testPrefix:    "test_",
		types:         map[string]string{"int": "int", "float": "float", "bool": "bool", "string": "str", "id": "str | int", "": "Any"},
		declares:      `def\s+`,
		escapeComment: strings.NewReplacer(`\`, `\\`, `"""`, `\"\"\"`),
		quote:         quotePython,
		object:        notation{yes: "True", no: "False", null: "None", quote: quotePython}.object,
	},
	{
		Name: "typescript", Label: "TypeScript", Framework: "Playwright Test", StepsFile: "steps.ts", manifest: "eventour/" + manifestName,
		Test: []string{"npm install", "npx playwright test"}, Results: "results.xml", Adapter: "node eventour/adapter.mjs",
		files: []file{
			{"eventour/runtime.ts", "runtime.ts", false}, {"eventour/fixture.ts", "fixture.ts", false},
			{"eventour/adapter.mjs", "adapter.mjs", false}, {"eventour/adapter.spec.ts", "adapter.spec.ts", false},
			{"eventour/" + manifestName, "manifest", false}, {"eventour/model.spec.ts", "tests", false},
			{"README.md", "readme", true}, {".gitignore", "ignore", true}, {"package.json", "package", true},
			{"tsconfig.json", "tsconfig", true}, {"playwright.config.ts", "config", true}, {"steps.ts", "steps", true},
		},
		functions:     naming{camelCase, "step", unicode.IsLetter, strings.Fields(typeScriptMembers + " setUp tearDown page")},
		params:        naming{camelCase, "value", unicode.IsLetter, strings.Fields(typeScriptKeywords + " expect attach")},
		types:         map[string]string{"int": "number", "float": "number", "bool": "boolean", "string": "string", "id": "string | number", "": "any"},
		declares:      `(?:public\s+)?(?:async\s+)?`,
		escapeComment: strings.NewReplacer("sourceMappingURL=", "sourceMappingURL ="),
		quote:         quoteTypeScript,
		object:        notation{yes: "true", no: "false", null: "null", quote: quoteTypeScript, key: typeScriptKey}.object,
		check:         checkTypeScript,
	},
	{
		Name: "go", Label: "Go", Framework: "go test", StepsFile: "steps.go", manifest: manifestName,
		Test: []string{"go test"}, Results: "results.xml    # after: gotestsum --junitfile results.xml", Adapter: "go run .",
		files: []file{
			{"eventour.go", "eventour.go.txt", false}, {"eventour_test.go", "eventour_test.go.txt", false},
			{manifestName, "manifest", false}, {"model_test.go", "tests", false},
			{"README.md", "readme", true}, {"go.mod", "module", true}, {"steps.go", "steps", true},
		},
		functions:     naming{pascalCase, "step", unicode.IsUpper, strings.Fields("SetUp TearDown " + goVettedMethods)},
		params:        naming{camelCase, "value", unicode.IsLower, strings.Fields(goKeywords + " s nil error")},
		testPrefix:    "Test_",
		types:         map[string]string{"int": "int", "float": "float64", "bool": "bool", "string": "string", "id": "string", "": "any"},
		declares:      `func\s*\([^)]*Steps\)\s*`,
		escapeComment: strings.NewReplacer(),
		quote:         jsonNotation.quote,
		object:        func(fields []field) string { return "`" + jsonNotation.object(fields) + "`" },
	},
	{
		Name: "java", Label: "Java", Framework: "JUnit 5", StepsFile: javaDir + "Steps.java", manifest: javaManifest,
		Test: []string{"mvn test"}, Results: "target/surefire-reports/TEST-eventour.ModelTest.xml",
		Adapter: `java -cp "target/test-classes` + string(os.PathListSeparator) + `target/dependency/*" eventour.Eventour`,
		files: []file{
			{javaDir + "Eventour.java", "Eventour.java", false}, {javaManifest, "manifest", false}, {javaDir + "ModelTest.java", "tests", false},
			{"README.md", "readme", true}, {".gitignore", "ignore", true}, {"pom.xml", "pom", true}, {javaDir + "Steps.java", "steps", true},
		},
		functions:  naming{camelCase, "step", unicode.IsLetter, strings.Fields(javaKeywords + " " + javaMembers + " setUp tearDown")},
		params:     naming{camelCase, "value", unicode.IsLetter, strings.Fields(javaKeywords)},
		testPrefix: "test_",
		types:      map[string]string{"int": "long", "float": "double", "bool": "boolean", "string": "String", "id": "String", "": "Object"},
		declares:   `public\s+(?:[\w.]+\s+)+`,
		// Java reads \u000a as a line break even in a comment.
		escapeComment: strings.NewReplacer(`\`, `\\`),
		quote:         quoteJava,
		object:        func(fields []field) string { return quoteJava(gsonNotation.object(fields)) },
		check:         checkJava,
	},
}

const (
	javaDir      = "src/test/java/eventour/"
	javaManifest = "src/test/resources/eventour/" + manifestName

	pythonKeywords = "and as assert async await break class continue def del elif else except finally for from global if import in is " +
		"lambda nonlocal not or pass raise return try while with yield"
	typeScriptKeywords = "arguments await break case catch class const continue debugger default delete do else enum eval export extends " +
		"false finally for function if implements import in instanceof interface let new null package private protected public return " +
		"static super switch this throw true try typeof undefined var void while with yield"
	typeScriptMembers = "constructor hasOwnProperty isPrototypeOf propertyIsEnumerable then toLocaleString toString valueOf"
	goKeywords        = "break case chan const continue default defer else fallthrough for func go goto if import interface map package " +
		"range return select struct switch type var"
	// go vet wants methods of these names to be declared as in the standard library.
	goVettedMethods = "GobDecode GobEncode ReadByte ReadRune UnreadByte UnreadRune WriteByte"
	javaKeywords    = "abstract assert boolean break byte case catch char class const continue default do double else enum extends false " +
		"final finally float for goto if implements import instanceof int interface long native new null package private protected " +
		"public return short static strictfp super switch synchronized this throw throws transient true try void volatile while yield"
	javaMembers = "clone equals fail finalize getClass hashCode notify notifyAll toString wait"
)

// Languages returns those that a project can be written in.
func Languages() []*Language { return slices.Clone(languages) }

// LanguageNamed finds a language by its name or a usual other one, in any letter case.
func LanguageNamed(name string) (*Language, error) {
	others := map[string]string{"py": "python", "pytest": "python", "ts": "typescript", "playwright": "typescript", "golang": "go", "junit": "java"}
	var names []string
	for _, l := range languages {
		if lower := strings.ToLower(name); l.Name == lower || l.Name == others[lower] {
			return l, nil
		}
		names = append(names, l.Name)
	}
	return nil, fmt.Errorf("there is no language named %q; the languages are %s", name, words.And(names))
}

func quoteTypeScript(text string) string { return quoteUTF16(text, '\'', "") }

func typeScriptKey(name string) string {
	switch {
	case name == "__proto__": // written plainly, it would set the prototype
		return "['__proto__']"
	case name != "" && strings.TrimFunc(name, func(r rune) bool { return r < unicode.MaxASCII && unicode.IsLetter(r) }) == "":
		return name
	}
	return quoteTypeScript(name)
}

func quoteJava(text string) string { return quoteUTF16(text, '"', "") }

// gsonNotation is JSON in single quotes, which Gson reads and a Java string holds without escapes.
var gsonNotation = notation{yes: "true", no: "false", null: "null", quote: quoteTypeScript}

func checkTypeScript(p *plan) error {
	for _, step := range p.steps {
		for _, f := range slices.Concat(step.args, step.expected) {
			if number := inexactInteger(decode(f.value)); number != "" {
				return fmt.Errorf("a test has the number %s, which TypeScript would round; keep the model's integers below 2^53, or choose another language", number)
			}
		}
	}
	return nil
}

// The limits of a class file, less what the rest of the class needs.
const (
	maxJavaTestSteps = 4000
	maxJavaConstants = 65_000
	maxJavaString    = 40_000
)

func checkJava(p *plan) error {
	const otherwise = "; choose another language, or use the steps as an adapter and write a smaller suite"
	texts := map[string]bool{}
	for _, step := range p.steps {
		for _, text := range step.literals {
			if texts[text] = true; len(text) > maxJavaString {
				return fmt.Errorf("a step has %s of data, and the limit in Java is %s"+otherwise, words.Count(len(text), "byte"), words.Number(maxJavaString))
			}
		}
	}
	for _, t := range p.Tests {
		if len(t.Steps) > maxJavaTestSteps {
			return fmt.Errorf("a test has %s, and the limit in Java is %s; use --max-length", words.Count(len(t.Steps), "step"), words.Number(maxJavaTestSteps))
		}
	}
	if constants := 3*len(p.Tests) + 2*len(texts); constants > maxJavaConstants {
		return fmt.Errorf("the tests need %s, and the limit of a Java class is %s"+otherwise, words.Count(constants, "constant"), words.Number(maxJavaConstants))
	}
	return nil
}
