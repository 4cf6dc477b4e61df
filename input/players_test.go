package input_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// newPair returns a rig in which seat 0 has W and Space, and seat 1 has Up and Enter.
func newPair(t *testing.T) (*rig, *input.Bindings) {
	r := newRig(t)
	b := r.bindings()
	b.Bind(0, input.Map{forward: {input.KeyW}, fire: {input.KeySpace, input.GamepadA}})
	b.Bind(1, input.Map{forward: {input.KeyArrowUp}, fire: {input.KeyEnter, input.GamepadA}})
	return r, b
}

func expectMap(t *testing.T, got, want input.Map) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got the map %v, want %v", got, want)
	}
}

func expectRefusal(t *testing.T, want string, call func()) {
	t.Helper()
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
			t.Errorf("got the panic %q, want %q", got, want)
		}
	}()
	call()
}

func TestALonePlayerHasEverySeatsKeysAndGamepads(t *testing.T) {
	r, b := newPair(t)
	r.app.SetChecked(true)
	b.SetPlayers(1)
	b.BindPointer(1, func(engine.Vec2) engine.Vec2 { return engine.Vec2{X: 1} })
	r.app.AddTickObserver(func(inputs []engine.Input, step func([]engine.Input) error) error {
		expect(t, []int{len(inputs)}, 1) // the spare seat is never fed
		return step(inputs)
	})
	r.Press(input.KeyArrowUp)
	r.SetButton(1, input.GamepadA, true)
	r.SetAxis(1, input.LeftX, 1)
	r.tick()
	both := forwards | firing
	expect(t, r.seats[0], edges{both, both, none})
	near(t, r.stick, engine.Vec2{X: 1})
	expect(t, []uint64{b.SeatsUsing(input.KeyW), b.SeatsUsing(input.KeyArrowUp)}, 1, 1)
}

func TestHeldKeysFollowAChangeOfPlayers(t *testing.T) {
	r, b := newPair(t)
	r.Press(input.KeyArrowUp)
	for _, players := range []int{2, 1, 1, 0} {
		b.SetPlayers(players)
		r.tick()
	}
	pressed := edges{forwards, forwards, none}
	released := edges{released: forwards}
	expect(t, r.seats[0], edges{}, pressed, edges{held: forwards}, released)
	expect(t, r.seats[1], pressed, released, edges{}, pressed)
}

func TestSpareSeatsDevicesGoToThePlayersInTurn(t *testing.T) {
	_, b := newPair(t)
	b.Bind(2, input.Map{forward: {input.KeyI}})
	b.Bind(3, input.Map{forward: {input.KeyT}})
	b.Assign(4, 3)
	b.Assign(5, input.NoSeat)
	for _, c := range []struct {
		players, keyboard, wantKeyboard int
		wantGamepads                    []int
		wantT                           uint64
	}{
		{0, input.AllSeats, input.AllSeats, []int{0, 1, 2, 3, 3, input.NoSeat}, 0b1000},
		{9, input.AllSeats, input.AllSeats, []int{0, 1, 2, 3, 3, input.NoSeat}, 0b1000},
		{3, input.AllSeats, input.AllSeats, []int{0, 1, 2, 0, 0, input.NoSeat}, 0b01},
		{2, input.NoSeat, input.NoSeat, []int{0, 1, 0, 1, 1, input.NoSeat}, 0},
		{2, 2, 0, []int{1, 0, 1, 0, 1, input.NoSeat}, 0},
		{2, 3, 1, []int{0, 1, 0, 1, 1, input.NoSeat}, 0b10},
		{1, 1, 0, []int{0, 0, 0, 0, 0, input.NoSeat}, 0b01},
	} {
		b.SetPlayers(c.players)
		b.AssignKeyboard(c.keyboard)
		expect(t, []int{b.KeyboardSeat()}, c.wantKeyboard)
		expect(t, []int{b.SeatOf(0), b.SeatOf(1), b.SeatOf(2), b.SeatOf(3), b.SeatOf(4), b.SeatOf(5)}, c.wantGamepads...)
		expect(t, []uint64{b.SeatsUsing(input.KeyT)}, c.wantT)
	}
}

func TestMapListsTheKeysThatDriveASeat(t *testing.T) {
	_, b := newPair(t)
	own := input.Map{forward: {input.KeyW}, fire: {input.KeySpace, input.GamepadA}}
	expectMap(t, b.Map(0), own)
	expectMap(t, b.Map(7), nil)

	b.SetPlayers(1)
	expectMap(t, b.Map(0), input.Map{forward: {input.KeyW, input.KeyArrowUp}, fire: {input.KeySpace, input.GamepadA, input.KeyEnter}})
	expectMap(t, b.Map(1), nil)

	lent := input.Map{forward: {input.GamepadA, input.KeyI}} // seat 0's meaning of the button wins
	b.Bind(1, lent)
	lent[forward][1] = input.KeyK
	b.BindStick(0, input.NoStick) // has the keys shared out again
	expectMap(t, b.Map(0), input.Map{forward: {input.KeyW, input.KeyI}, fire: own[fire]})
	b.Bind(1, lent)
	expectMap(t, b.Map(0), input.Map{forward: {input.KeyW, input.KeyK}, fire: own[fire]})

	b.SetPlayers(2)
	expectMap(t, b.Map(0), own)
	expectMap(t, b.Map(1), lent)
}

func TestAPlayerNeedsNoBindingsOfItsOwn(t *testing.T) {
	r := newRig(t)
	b := r.bindings()
	b.Bind(0, nil)
	b.SetPlayers(2)
	b.Bind(3, input.Map{fire: {input.GamepadA}})
	b.BindStick(2, input.ArrowKeys)
	r.SetButton(0, input.GamepadA, true)
	r.Press(input.KeyArrowLeft)
	r.tick()
	expect(t, r.seats[1], edges{firing, firing, none})
	near(t, r.stick, engine.Vec2{X: -1})
}

func TestAClaimOnAPlayerTakesWhatSpareSeatsLend(t *testing.T) {
	r, b := newPair(t)
	b.SetPlayers(1)
	r.claim().TakeSeat(0, input.GamepadA)
	r.Press(input.KeyArrowUp)
	r.SetButton(1, input.GamepadA, true)
	r.frame(1)
	r.expectState(input.GamepadA, false, false, false)
	r.tick() // the claim has lapsed, but nothing has been pressed anew
	expect(t, r.seats[0], edges{}, edges{})
}

func TestALonePlayerFeelsEveryGamepad(t *testing.T) {
	r := newShaker(t)
	r.bindings().SetPlayers(1)
	r.Seat(1, input.Vibration{Low: 1, Seconds: 1})
	r.after(0)
	r.Seat(0, input.Vibration{Low: 1, Seconds: 1})
	r.after(0, "0 {1 0 1}", "1 {1 0 1}", "2 {1 0 1}")
}

func TestRepeatingTheBindingsAllocatesNothing(t *testing.T) {
	_, b := newPair(t)
	keys := input.Map{fire: {input.KeyEnter}}
	repeat := func() {
		b.SetPlayers(1)
		b.Bind(1, keys)
		b.BindStick(1, input.ArrowKeys)
		if len(b.Map(0)[fire]) != 3 {
			t.Error("a key is missing")
		}
	}
	repeat()
	if n := allocs.PerRun(10, repeat); n != 0 {
		t.Errorf("it allocates %v times", n)
	}
}

func TestBadSeatsAndNumbersOfPlayersAreRefused(t *testing.T) {
	_, b := newPair(t)
	expectRefusal(t, "SetPlayers -1", func() { b.SetPlayers(-1) })
	expectRefusal(t, "SetPlayers 65", func() { b.SetPlayers(65) })
	expectRefusal(t, "Map seat 64", func() { b.Map(64) })
	expectRefusal(t, "action 64", func() { b.Bind(1, input.Map{64: {input.KeyA}}) })
	expect(t, b.Map(1)[forward], input.KeyArrowUp)
}
