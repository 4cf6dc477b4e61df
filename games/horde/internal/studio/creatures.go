package main

import "strings"

// This file draws the heroes and the horde. Each has a row of five frames: four of a walk, and one frozen.

// A figure faces right. It has two poses for its lower part, between which it walks.
type figure struct{ body, stand, stride string }

const hunter = `
	.....aaa...... ....aaaaa..... ....aYYya..... ..AAaaaaaaa... ....Sssss..... ....Sskskw.... ...AAssss.....
	..AaawwwaN.N.. ..AaaaaanmmmN. .AAaaaaasN.N.. .AAaNNyNa.....`

func hero(light, dark string) figure {
	dye := strings.NewReplacer("a", light, "A", dark, "kw", "k.").Replace
	return figure{dye(hunter), dye(".AAAaaaaa..... ....N..N...... ....NN.NN....."), dye("AAAAaaaaa..... ...N....N..... ..NN....NN....")}
}

// smallFigures are the two heroes, and then the breeds in the data file's order. Each is 14 pixels square.
var smallFigures = []figure{
	hero("b", "B"),
	hero("o", "O"),
	{ // ghoul
		`.............. .............. .....Gggg..... ....Gggggg.... ....Ggegge.... ....GGgggg.... ...NNGkwkg....
		 ..NnnnGGG..... ..NnnnnggggG.. ..NnnNnn...G.. ..NNnnnGGGg...`,
		`...NnNnN...... ...G..G....... ...GG.GG......`,
		`...NnNnN...... ..G....G...... .GG....GG.....`,
	},
	{ // bat, whose whole body changes
		`.............. ..............`,
		`P............P pP..........Pp ppP..p..p..Ppp pppP.pppp.Pppp .pppPyppyPppp. .p.pPppppPp.p. .....PwwP..... ......PP......`,
		`.............. .............. .....p..p..... .....pppp..... ...PPyppyPP... .PPpPppppPpPP. Ppppppwwpppppp pppp..PP..pppp pp..........pp p............p`,
	},
	{ // hound
		`.............. .............. .............. .............. .........M.M.. m.......MmmM.. Mm..MMMMmmemm.
		 .MMMmmmmmmmmmk ..MmmmmmmMkwk. ..MmmmmmmMMMM. ..MMMMMmmM....`,
		`..M.d...M.d... ..M.d...M.d... ..MM....MM....`,
		`.MM.....dMM... M..d...d..MM.. ...d..........`,
	},
	{ // bloater
		`.............. .....Llll..... ....Llelle.... ...LLlkkkl.... ..LlllLLllll.. .Lllollllllll. LLlllllllolllL
		 LLllllolllllLL .LLolllllllll. .LLlllllloll.. ..LLLllllllL..`,
		`...LLLLLLLL... ....G...G..... ...GG...GG....`,
		`...LLLLLLLL... ...G.....G.... ..GG.....GG...`,
	},
	{ // cultist
		`.....r.....l.. ....Rrr...lwl. ...Rrrrr...l.. ...Rrkkkr..N.. ...Rrkyky..N.. ...RRkkkr..N.. ..RRrrrrr..N..
		 ..RrrrYrrrrs.. ..RrrrYrRR.N.. ..RrrrYrr..N.. ..RrrrYrr..N..`,
		`.RRrrrYrr..N.. .RRrrrYrrr.N.. .RRRRRRRRR....`,
		`.RRrrrYrrr.N.. RRrrrrYrrr.N.. RR.RRR.RRR....`,
	},
	{ // knight
		`...rr.......w. ..R.Mmmm....m. ...Mmmmmm...m. ...Mmkkkk...m. ...Mmkcck...m. ...MMmkmm...m. .MmmdMMMdmm.m.
		 YYYYMmmmMMMYYY YBbYMmmmM.MMN. YBbYdMMMd..... YBbYNNyNN.....`,
		`.YY.MM.MM..... ....Md.Md..... ....MMmMMm....`,
		`.YYMM...MM.... ..Md.....Md... ..MMm....MMm..`,
	},
}

// bossFigures face the front. Each is the left half of a picture 34 pixels square.
var bossFigures = []figure{
	{ // the Butcher
		`................. ................. ........w........ ........ww....NNN .........wW.NNnnn ..........WNnnnnn
		 ...........Nnnnnn ...........Nnkeen ...........Nnnkkn .......SSSSNNnnnn .....SSssssSNnwkw ....SsssssssNNkkk
		 ...SssssssssSNNNN ..SssssssSWwSSsss ..SssssSSsWwsssss ..SsssSSssWwwwwww .SsssS.SssWwwwwww .SsssS.SssWwwrwww
		 .SsssS.SssWwrrrww .SsssSSsssWwwrwww ..NnN.SsssWwwwwwr mMNnN.SsssWwwwwrr wmMnM.SSssWwwwwwr wmmMM..NNNNNNNNYy
		 wmmmM..SSSWwwwwww wmmmM...SSWwrwwww wrmmM...ddWwwwwww rrmmM...dddWWwwww .rmMM...ddddWWWWW`,
		`........ddddd.... ........ddddd.... ........NNNNN.... .......NnnnnN.... .......NNNNNN....`,
		`.......ddddd..... ......ddddd...... ......NNNNN...... .....NnnnnN...... .....NNNNNN......`,
	},
	{ // the Lich
		`...........y..y.y ...........yy.yyy ...........Yyyyyr ..........PYYYYYY .........PPWwwwww ...c.....PpWwwwww
		 ..cwc...PPpWkkkww .Ccwc...PppWkckww .CccC...PppWwkwwk ..CC....PppPWwwww .......PPppPPWkwk ..w.w.PPpppPPWwww
		 ..www.PpppppPPkkk ...WwPPppppppYkWw ...PPPpppppppYkkW ...PpppppPpppYkWw ...PppppPPpppYkkW ...PpppPPppppYkWw
		 ...PppPP.PpppYkkk ...PpPP..PppppYYy ...PPP...PpppppYp ...PP....PpppppYp ...P....PPpppppYp ........PpppPppYp
		 ........PpppPppYp .......PPpppPppYp .......PppppPppYp .......PpppPPppYp`,
		`......PPpppPPppYp ......PppPP.PppPP ......PpP...PpP.P ......PP....PP... ......P.....P....`,
		`.......PpppPPppYp .......PPppPPPpPP ........PpP..PPPp .........PP...PPp ..........P.....P`,
	},
}

const (
	smallFrame = 18 // pixels: a figure, its outline, and room to bob
	bossFrame  = 38
	frames     = 5
)

// frame returns a figure in one frame of its row.
func (f figure) frame(n int, finish func(shader) shader) shader {
	legs := f.stand
	if n == 1 || n == 2 {
		legs = f.stride
	}
	pose := finish(drawing(f.body + " " + legs))
	if n == frames-1 {
		pose = frozen(pose)
	}
	return pose.moved(2, 3-n%2).outlined()
}

func frozen(s shader) shader {
	return func(x, y int) paint {
		p := s(x, y)
		if p == 0 {
			return 0
		}
		brightness := float64(p>>16+p>>8&0xff+p&0xff) / (3 * 255)
		return pick(brightness+0.1, 0x2850a0, 0x4890e0, 0x88d8ff, 0xe0fcff)
	}
}

func creatures() canvas {
	bossesTop := len(smallFigures) * smallFrame
	c := newCanvas(frames*bossFrame, bossesTop+len(bossFigures)*bossFrame)
	for n := range frames {
		for row, f := range smallFigures {
			c.put(n*smallFrame, row*smallFrame, smallFrame, smallFrame, f.frame(n, func(s shader) shader { return s }))
		}
		for row, f := range bossFigures {
			c.put(n*bossFrame, bossesTop+row*bossFrame, bossFrame, bossFrame, f.frame(n, func(s shader) shader { return s.mirrored(34) }))
		}
	}
	return c
}
