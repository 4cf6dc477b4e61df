package main

import "strings"

// itemArt is the upgrades' icons in the data file's order, and then the things of the world. Each is centred in 14 pixels.
var itemArt = []string{
	// Crossbow, Blades, Firebomb, Frost and Storm.
	`..nnnnn...mw .W...Nnn.mmm ..W....nnmm. ...W...Nnn.. ....W.NnNnn. .....WnN..n. ....NnW...nn ...NnN.W..Nn ..NnN...W..n .NnN.....W.n NnN.......Wn NN..........`,
	`.....wm..... .....wmm.... .....wmM.... .....wmM.... ..mmmYyMwww. .mmMMykYmmmw wmmmYkyMMmm. .wwwMyYmmm.. ....Mmw..... ....Mmw..... ....mmw..... .....mw.....`,
	`.......o.... ......oyo.o. .....oywyo.. ......oyo... .....NnnN... .....MmmM... ....MooooM.. ...MoyyoooM. ...MoyoooOM. ...MoooooOM. ...MOoooOOM. ....MMMMMM..`,
	`.....c..... ...c.w.c... .c..cwc..c. ..c..w..c.. c..C.w.C..c .cc.CwC.cc. cwwwwwwwwwc .cc.CwC.cc. c..C.w.C..c ..c.cwc.c.. .c.c.w.c.c. .....c.....`,
	`.....ywwy ....ywwy. ...ywwy.. ..ywwy... .ywwwyyyy ywwwwwwy. YYYywwy.. ...ywy... ..ywy.... ..yy..... .yY...... .Y.......`,
	// Might, Haste, Reach, Boots, Vigour and Magnet.
	`.........www ........wmmw .......wmmMw ......wmmMw. .....wmmMw.. .y..wmmMw... .yywmmMw.... ..yymMw..... ..Nyyw...... .NnNyy...... rnN..yY..... Rr..........`,
	`YyyyyyyyY NnnnnnnnN .c.....c. .cyyyyyc. ..cyyyc.. ...cyc... ...cyc... ..c.y.c.. .c..y..c. .cyyyyyc. NnnnnnnnN YyyyyyyyY`,
	`.....g..... ....ggg.... ...g.g.g... ..g.....g.. .g...w...g. ggg.wyw.ggg .g...w...g. ..g.....g.. ...g.g.g... ....ggg.... .....g.....`,
	`w...YyyyY.. ww..Nnnnn.. Www.Nnnnn.. .WwwNnnnn.. ..WWNnnnn.. ....Nnnnn.. ....Nnnnn.. ....Nnnnnnn ....Nnnnnnnn ....NNNNNNNN ....dd.ddddd`,
	`.rrr...rrr. rwwrr.rrrrR rwrrrrrrrrR rrrrrwrrrrR rrrrwwwrrrR .rrrrwrrrR. ..rrrrrrR.. ...rrrrR... ....rrR.... .....R.....`,
	`...rrrrr... ..rrrrrrR.. .rrrRRRrrR. rrrR...rrrR rrR.....rrR rrR.....rrR rrR.....rrR wwm.....wwm wmM.....wmM ........... .c.c...c.c.`,
	// Three gems, a heart, and the five weapons' shots.
	`..c.. .cwb. cwbbB .bbB. ..B..`,
	`..ccc.. .cwccC. cwcccCC ccccCCC .ccCCC. ..cCC.. ...C...`,
	`..yyyyy.. .ywwyyyY. ywyyyyyYY YYyyyyYYO .YYyyYYO. ..YyyYO.. ...YYO... ....O....`,
	`.rr.rr. rwrrrrR rrrrrrR .rrrrR. ..rrR.. ...R...`,
	`r......w.. rrnnnnnwww r......w..`,
	`....w...... ....wm..... ....wm..... ....wmM.... ..mmMyMwwww .mmMykyMmm. wwwwMyMmm.. ....Mmw.... .....mw.... .....mw.... ......w....`,
	`..y.. .oyo. ..n.. .MmM. MoyoM MoooM .MMM.`,
	`..c.. c.w.c .www. c.w.c ..c..`,
	`....y..... y..ywy..y. .yywwwyywy ..y..ywy.. ......y...`,
}

func items() canvas {
	const size = 14
	c := newCanvas(size*len(itemArt), size)
	for i, art := range itemArt {
		rows := strings.Fields(art)
		c.put(i*size, 0, size, size, drawing(art).moved((size-len(rows[0]))/2, (size-len(rows))/2).outlined())
	}
	return c
}
