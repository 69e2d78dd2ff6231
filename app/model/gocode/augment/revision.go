package augment

import (
	"archive/tar"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// maxRevisionSize bounds the files of a revision together.
const maxRevisionSize = 2 << 30

// exportRevision writes the files that dir's repository had at a revision into a new folder, and returns dir's place there.
// The repository and its working files stay as they are.
func exportRevision(ctx context.Context, dir, revision, into string) (string, error) {
	git := func(args ...string) (string, error) {
		out, err := exec.CommandContext(ctx, "git", append([]string{"-C", dir}, args...)...).Output()
		if failed, ok := errors.AsType[*exec.ExitError](err); ok {
			err = errors.New(cmp.Or(strings.TrimSpace(string(failed.Stderr)), failed.Error()))
		}
		return strings.TrimRight(string(out), "\r\n"), err
	}
	prefix, errPrefix := git("rev-parse", "--show-prefix")
	top, errTop := git("rev-parse", "--show-toplevel")
	if err := cmp.Or(errPrefix, errTop); err != nil {
		return "", fmt.Errorf("a revision needs a git repository: %w", err)
	}
	commit, err := git("rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("the repository has no revision %q; give a commit, a tag or a branch", revision)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var message bytes.Buffer
	archive := exec.CommandContext(ctx, "git", "-C", top, "archive", "--format=tar", commit)
	archive.Env, archive.Stderr = append(archive.Environ(), "GIT_LFS_SKIP_SMUDGE=1"), &message
	out, err := archive.StdoutPipe()
	if err = cmp.Or(err, archive.Start()); err != nil {
		return "", err
	}
	if err = extract(tar.NewReader(out), into); err != nil {
		cancel()
	}
	_, _ = io.Copy(io.Discard, out) // the archive's padding
	if err = cmp.Or(err, archive.Wait()); err != nil {
		return "", fmt.Errorf("revision %s cannot be read: %w %s", revision, err, bytes.TrimSpace(message.Bytes()))
	}
	old := filepath.Join(into, filepath.FromSlash(prefix))
	return old, os.MkdirAll(old, 0o700)
}

// extract writes only plain files, so nothing leads out of the folder.
func extract(archive *tar.Reader, into string) error {
	for size := int64(0); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if header.Typeflag != tar.TypeReg || !filepath.IsLocal(header.Name) {
			continue
		}
		if size += header.Size; size > maxRevisionSize {
			return fmt.Errorf("its files come to more than %d GB; check it out, and name both folders", maxRevisionSize>>30)
		}
		path := filepath.Join(into, header.Name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		file, err := os.Create(path)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, archive)
		if err = cmp.Or(err, file.Close()); err != nil {
			return err
		}
	}
}
