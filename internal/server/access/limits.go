package access

import (
	"maps"
	"net/http"
	"net/netip"
	"runtime"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/dossier-cti/dossier/internal/server/route"
)

type limits struct {
	// The requests of each caller, and those of each address that has not signed in.
	callers, strangers *buckets
	// The wrong passwords from an address, and for a name from one address or all. A guesser
	// is stopped long before the name is, so one address cannot lock an account out.
	byAddress, byPair, byName *buckets
	// hashing bounds the memory and processors that passwords take.
	hashing chan struct{}
}

func newLimits() limits {
	return limits{
		callers: newBuckets(10_000, time.Millisecond/2), strangers: newBuckets(1000, 10*time.Millisecond),
		byAddress: newBuckets(50, 10*time.Second), byPair: newBuckets(5, time.Minute), byName: newBuckets(50, 30*time.Second),
		hashing: make(chan struct{}, max(runtime.GOMAXPROCS(0)/2, 1)),
	}
}

// Allow counts a request, and reports whether its caller is within the limit of rate.
func (g *Gate) Allow(r *http.Request, caller route.Caller) bool {
	if caller.Role == route.Anyone {
		return g.limits.strangers.take(g.Address(r))
	}
	return g.limits.callers.take(caller.Name)
}

// Address returns where a request came from. An IPv6 address stands for its /64, all of which one user may have.
func (g *Gate) Address(r *http.Request) string {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // That of a TCP connection is well formed.
	address := peer.Addr().Unmap()
	if g.Proxied && (address.IsLoopback() || address.IsPrivate()) {
		// Only the last entry is the proxy's own word.
		list := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
		if client, err := netip.ParseAddr(strings.TrimSpace(list[strings.LastIndexByte(list, ',')+1:])); err == nil {
			address = client.Unmap()
		}
	}
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

// buckets hold some tokens for each key, which come back one at a time.
type buckets struct {
	size  int
	every time.Duration
	mu    sync.Mutex
	held  map[string]*rate.Limiter
	swept time.Time
}

func newBuckets(size int, every time.Duration) *buckets {
	return &buckets{size: size, every: every, held: map[string]*rate.Limiter{}}
}

func (b *buckets) take(key string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if time.Since(b.swept) > time.Minute {
		maps.DeleteFunc(b.held, func(_ string, l *rate.Limiter) bool { return l.Tokens() >= float64(b.size) })
		b.swept = time.Now()
	}
	if b.held[key] == nil {
		b.held[key] = rate.NewLimiter(rate.Every(b.every), b.size)
	}
	return b.held[key].Allow()
}

// giveBack returns a token that was taken.
func (b *buckets) giveBack(key string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if bucket := b.held[key]; bucket != nil {
		bucket.AllowN(time.Now(), -1)
	}
}
