package pdftest

import (
	"crypto/md5" //nolint:gosec // PDF's standard security handler prescribes it.
	"crypto/rc4" //nolint:gosec // The same.
	"fmt"
	"slices"
)

const padding = "\x28\xbf\x4e\x5e\x4e\x75\x8a\x41\x64\x00\x4e\x56\xff\xfa\x01\x08" +
	"\x2e\x2e\x00\xb6\xd0\x68\x3e\x80\x2f\x0c\xa9\xfe\x64\x53\x69\x7a"

// lock turns on revision 2 of the standard security handler, and returns entries for the trailer.
func (f *file) lock(password string) string {
	const id, permissions = "0123456789abcdef", "\xfc\xff\xff\xff"
	user := []byte(password + padding)[:32]
	owner := crypt(digest([]byte("owner" + padding)[:32])[:5], user)
	f.key = digest(user, owner, []byte(permissions+id))[:5]
	handler := f.add(fmt.Sprintf("<< /Filter /Standard /V 1 /R 2 /P -4 /O <%x> /U <%x> >>", owner, crypt(f.key, []byte(padding))))
	return fmt.Sprintf(" /Encrypt %d 0 R /ID [<%x> <%[2]x>]", handler, id)
}

// encrypt returns data as the next object must hold it.
func (f *file) encrypt(data []byte) []byte {
	if f.key == nil {
		return data
	}
	n := len(f.objects) + 1
	return crypt(digest(f.key, []byte{byte(n), byte(n >> 8), byte(n >> 16), 0, 0})[:10], data)
}

func digest(parts ...[]byte) []byte {
	sum := md5.Sum(slices.Concat(parts...)) //nolint:gosec // See the import.
	return sum[:]
}

func crypt(key, data []byte) []byte {
	cipher, _ := rc4.NewCipher(key) //nolint:gosec // See the import. Only an empty or long key fails.
	out := make([]byte, len(data))
	cipher.XORKeyStream(out, data)
	return out
}
