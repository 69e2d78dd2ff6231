version: "2"
run:
  build-tags: [migrated_fynedo]
  allow-parallel-runners: true
linters:
  default: standard
  enable: [errorlint, misspell, nilerr, unconvert, usestdlibvars, wastedassign]
  settings:
    staticcheck:
      # Errors are sentences for testers, so ST1005's style does not apply.
      checks: [all, -ST1005]
    errcheck:
      # A bufio.Writer keeps its first error for Flush, which is checked.
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (*bufio.Writer).Write
        - (*bufio.Writer).WriteByte
        - (*bufio.Writer).WriteRune
        - (*bufio.Writer).WriteString
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
