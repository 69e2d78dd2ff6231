package reach

import (
	"go/types"
	"slices"
	"strings"

	"eventour/app/model/gocode/internal/source"
)

// The standard library is judged by these lists, and whatever they do not name can reach outside.
var (
	// contained packages, with those beneath them, work only on what they are given.
	contained = strings.Fields(`archive bufio bytes cmp compress container context crypto database/sql/driver embed encoding errors
		flag fmt go/ast go/constant go/format go/printer go/scanner go/token go/version hash html image index io iter log maps math mime
		net/mail net/netip net/url path reflect regexp slices sort strconv strings structs sync text/scanner text/tabwriter time
		unicode unique unsafe weak`)
	// exceptions are packages and names among those. A name that ends in * is a prefix.
	exceptions = strings.Fields(`crypto/tls crypto/x509 html/template io/ioutil log/syslog mime/multipart path/filepath
		archive/zip.OpenReader fmt.Scan* reflect.Value.Call* reflect.Value.Method* reflect.Type.Method*`)
	// harmless are names in the other packages. A file comes only from a function that is not, but for the standard
	// output and error.
	harmless = strings.Fields(`io/ioutil.ReadAll io/ioutil.Discard io/ioutil.NopCloser
		path/filepath.Base path/filepath.Clean path/filepath.Dir path/filepath.Ext path/filepath.FromSlash path/filepath.ToSlash
		path/filepath.Is* path/filepath.Join path/filepath.Match path/filepath.Rel path/filepath.Split* path/filepath.VolumeName
		os.Stdout os.Stderr os.Exit os.Is* os.Expand os.File.Write* os.File.Read* os.File.Close os.File.Name
		net.Parse* net.IP* net.CIDRMask net.SplitHostPort net.JoinHostPort net.HardwareAddr*
		net/http.Header.* net/http.StatusText net/http.CanonicalHeaderKey net/textproto.CanonicalMIMEHeaderKey
		runtime.Caller* runtime.FuncForPC runtime.Func.* runtime.Frames.* runtime.Gosched runtime.KeepAlive runtime.Stack runtime/debug.Stack`)
	// unrepeatable names give another answer on another day or computer.
	unrepeatable = strings.Fields(`time.Now time.Since time.Until time.Local time.Time.Local crypto/rand.* hash/maphash.*
		os.Getenv os.LookupEnv os.Environ os.ExpandEnv os.Args os.Hostname os.Getpid os.Getwd os.TempDir os.User*
		runtime.NumCPU runtime.GOMAXPROCS runtime.NumGoroutine runtime.Version`)
	// implicit are the methods that the standard library finds in any value that it is handed.
	implicit = strings.Fields(`Error String GoString Format Unwrap Is As LogValue Scan IsZero MarshalJSON UnmarshalJSON MarshalText
		UnmarshalText AppendText MarshalBinary UnmarshalBinary AppendBinary MarshalXML UnmarshalXML MarshalXMLAttr UnmarshalXMLAttr
		GobEncode GobDecode WriteTo ReadFrom WriteString WriteByte ReadByte ReadRune Flush`)
	// describing are methods that are harmless on any standard type.
	describing = strings.Fields(`Error String GoString Unwrap Is Timeout Temporary`)
)

func isContained(path string) bool {
	return !slices.Contains(exceptions, path) &&
		slices.ContainsFunc(contained, func(root string) bool { return path == root || strings.HasPrefix(path, root+"/") })
}

func lists(list []string, name string) bool {
	return slices.ContainsFunc(list, func(entry string) bool {
		prefix, open := strings.CutSuffix(entry, "*")
		return name == entry || open && strings.HasPrefix(name, prefix)
	})
}

// judgeStandard gives the effect of a function or variable of the standard library.
func judgeStandard(object types.Object) Effect {
	path, method := object.Pkg().Path(), false
	name := path + "." + object.Name()
	if f, ok := object.(*types.Func); ok {
		name, method = path+"."+source.FuncName(f), f.Signature().Recv() != nil
	}
	switch {
	case lists(unrepeatable, name), strings.HasPrefix(path, "math/rand") && !method && !strings.HasPrefix(object.Name(), "New"):
		return Unrepeatable
	case lists(exceptions, name):
		return Outside
	case isContained(path), lists(harmless, name), isError(object.Type()), method && slices.Contains(describing, object.Name()):
		return None
	}
	return Outside
}

func isError(t types.Type) bool { return t == types.Universe.Lookup("error").Type() }
