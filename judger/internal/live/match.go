package live

import (
	"context"
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/warren-judge/warren/viewer"
)

const (
	watchPath = "/_live"
	// maxHistory bounds what is kept for spectators, who see a longer match cut short.
	maxHistory = 1 << 30
	// patience is how long a page may leave one message unread.
	patience = 30 * time.Second
)

// Match serves a match while it is played.
type Match struct {
	*Server
	history feed

	mu      sync.Mutex
	pages   int
	drained chan struct{}
}

// ServeMatch serves the player with the messages that Publish is given.
func ServeMatch(address string) (*Match, error) {
	s, err := listen(address, viewer.Boot{Watch: watchPath})
	if err != nil {
		return nil, err
	}
	m := &Match{Server: s, drained: make(chan struct{}, 1)}
	s.mux.HandleFunc("GET "+watchPath, m.spectate)
	return m, nil
}

// Publish copies a watch message for the spectators. It never waits for one.
func (m *Match) Publish(message []byte) { m.history.add(message) }

// Finish ends the match, and waits until a page has come and each page has got everything or gone.
func (m *Match) Finish(ctx context.Context) error {
	m.history.end()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-m.drained:
		}
		if m.countPages(0) == 0 {
			return nil
		}
	}
}

// countPages changes the number of pages that are watching, and signals when that leaves none.
func (m *Match) countPages(change int) int {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.pages += change
	if m.pages == 0 && len(m.drained) == 0 {
		m.drained <- struct{}{}
	}
	return m.pages
}

func (m *Match) spectate(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	m.countPages(1)
	defer m.countPages(-1)
	defer func() { _ = conn.CloseNow() }()
	ctx := conn.CloseRead(r.Context())
	past := m.history.all()
	if send(ctx, conn, "history", past) == nil {
		relay(ctx, conn, "watch", &m.history, len(past))
	}
}

// relay sends a feed's messages from an index on, and closes the connection in good order after the last.
func relay(ctx context.Context, conn *websocket.Conn, request string, messages *feed, from int) {
	for message := range messages.follow(ctx, from) {
		if send(ctx, conn, request, message) != nil {
			return
		}
	}
	_ = conn.Close(websocket.StatusNormalClosure, "")
}

func send(ctx context.Context, conn *websocket.Conn, request string, content any) error {
	message, err := json.Marshal(struct {
		Request string `json:"request"`
		Content any    `json:"content"`
	}{request, content})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return conn.Write(ctx, websocket.MessageText, message)
}
