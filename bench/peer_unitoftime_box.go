package main

import "github.com/unitoftime/ecs"

// These values identify a component type, and write values of it. They are global because the library
// numbers component types for the whole process, and does not export a type that a field could have.
var (
	unitPosition = ecs.NewComp[position]()
	unitVelocity = ecs.NewComp[velocity]()
	unitThird    = ecs.NewComp[third]()
	unitFourth   = ecs.NewComp[fourth]()
	unitFifth    = ecs.NewComp[fifth]()
	unitSixth    = ecs.NewComp[sixth]()
	unitSeventh  = ecs.NewComp[seventh]()
	unitEighth   = ecs.NewComp[eighth]()
	unitNinth    = ecs.NewComp[ninth]()
	unitTenth    = ecs.NewComp[tenth]()
)

// A box wraps a value as an ecs.Component, which is what the library's Write takes.
type (
	unitPositionBox struct{ value position }
	unitVelocityBox struct{ value velocity }
	unitThirdBox    struct{ value third }
	unitFourthBox   struct{ value fourth }
	unitFifthBox    struct{ value fifth }
	unitSixthBox    struct{ value sixth }
	unitSeventhBox  struct{ value seventh }
	unitEighthBox   struct{ value eighth }
	unitNinthBox    struct{ value ninth }
	unitTenthBox    struct{ value tenth }
)

func (*unitPositionBox) CompId() ecs.CompId { return unitPosition.CompId() }
func (*unitVelocityBox) CompId() ecs.CompId { return unitVelocity.CompId() }
func (*unitThirdBox) CompId() ecs.CompId    { return unitThird.CompId() }
func (*unitFourthBox) CompId() ecs.CompId   { return unitFourth.CompId() }
func (*unitFifthBox) CompId() ecs.CompId    { return unitFifth.CompId() }
func (*unitSixthBox) CompId() ecs.CompId    { return unitSixth.CompId() }
func (*unitSeventhBox) CompId() ecs.CompId  { return unitSeventh.CompId() }
func (*unitEighthBox) CompId() ecs.CompId   { return unitEighth.CompId() }
func (*unitNinthBox) CompId() ecs.CompId    { return unitNinth.CompId() }
func (*unitTenthBox) CompId() ecs.CompId    { return unitTenth.CompId() }

func (b *unitPositionBox) CompWrite(to ecs.W) { unitPosition.WriteVal(to, b.value) }
func (b *unitVelocityBox) CompWrite(to ecs.W) { unitVelocity.WriteVal(to, b.value) }
func (b *unitThirdBox) CompWrite(to ecs.W)    { unitThird.WriteVal(to, b.value) }
func (b *unitFourthBox) CompWrite(to ecs.W)   { unitFourth.WriteVal(to, b.value) }
func (b *unitFifthBox) CompWrite(to ecs.W)    { unitFifth.WriteVal(to, b.value) }
func (b *unitSixthBox) CompWrite(to ecs.W)    { unitSixth.WriteVal(to, b.value) }
func (b *unitSeventhBox) CompWrite(to ecs.W)  { unitSeventh.WriteVal(to, b.value) }
func (b *unitEighthBox) CompWrite(to ecs.W)   { unitEighth.WriteVal(to, b.value) }
func (b *unitNinthBox) CompWrite(to ecs.W)    { unitNinth.WriteVal(to, b.value) }
func (b *unitTenthBox) CompWrite(to ecs.W)    { unitTenth.WriteVal(to, b.value) }

// unitBoxes holds a reusable box for each of the first ten components.
type unitBoxes struct {
	position unitPositionBox
	velocity unitVelocityBox
	third    unitThirdBox
	fourth   unitFourthBox
	fifth    unitFifthBox
	sixth    unitSixthBox
	seventh  unitSeventhBox
	eighth   unitEighthBox
	ninth    unitNinthBox
	tenth    unitTenthBox
	boxes    [10]ecs.Component // pointers to the boxes above, by componentIndex
}

// listBoxes sets b.boxes. b must not be copied afterwards.
func (b *unitBoxes) listBoxes() {
	b.boxes = [...]ecs.Component{&b.position, &b.velocity, &b.third, &b.fourth, &b.fifth, &b.sixth, &b.seventh, &b.eighth, &b.ninth, &b.tenth}
}

// fillEight puts the first eight components of entity i into their boxes.
func (b *unitBoxes) fillEight(i int) {
	b.position.value = positionOf(i)
	b.velocity.value = velocityOf(i)
	b.third.value = thirdOf(i)
	b.fourth.value = fourthOf(i)
	b.fifth.value = fifthOf(i)
	b.sixth.value = sixthOf(i)
	b.seventh.value = seventhOf(i)
	b.eighth.value = eighthOf(i)
}
