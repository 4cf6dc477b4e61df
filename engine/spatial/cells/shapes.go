package cells

// shape is a size for a table, with a stride that suits it.
type shape struct{ size, stride uint32 }

// shapes grow by about a quarter at a time.
//
// Each stride is about 0.4 of its size, so rows start at steps of nearly the golden ratio around the table. That spreads
// them evenly, whatever the shape of the crowd: rows that are q apart start more than size/(4q) buckets apart, as a test checks. So
// no two cells of a block share a bucket, if the block has at most size/4 cells.
//
// Each size is a prime, so that items which are evenly spaced along any line use all the buckets.
var shapes = [...]shape{
	{71, 30}, {89, 34}, {131, 55}, {173, 73}, {233, 89}, {307, 129},
	{419, 173}, {547, 212}, {691, 253}, {877, 322}, {1097, 463}, {1427, 542},
	{1787, 750}, {2309, 877}, {2887, 1192}, {3739, 1427}, {4721, 1978}, {6011, 2296},
	{7541, 2867}, {9781, 3736}, {12269, 4660}, {15737, 6011}, {19777, 7554}, {25463, 9726},
	{32159, 12310}, {41467, 15839}, {52153, 19926}, {67103, 25631}, {84221, 32169}, {121937, 46575},
	{155773, 59500}, {195919, 74833}, {250709, 95763}, {315013, 120322}, {408659, 156094}, {514229, 196418},
	{665069, 254034}, {831707, 317683}, {1054531, 402795}, {1332517, 508976}, {1667651, 636986}, {2192243, 837362},
	{2801443, 1070056}, {3545407, 1354225}, {4498073, 1718111}, {5685833, 2171795}, {7279187, 2780402}, {9199871, 3514038},
	{11908447, 4548622}, {14924383, 5700607}, {19037419, 7271647}, {23911049, 9133208}, {31264897, 11942128}, {39795499, 15200528},
	{50248573, 19193247}, {63922609, 24416264}, {80731369, 30836639}, {102074501, 38988990}, {130619711, 49892290}, {168420611, 64330949},
	{214438661, 81908280},
}
