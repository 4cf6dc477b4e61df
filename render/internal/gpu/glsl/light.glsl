// What the shaders of lights share.

// C_FULL is what a light map holds for a light of 1. It is a whole number of the map's 1,023 steps.
const float C_FULL = 511.0 / 1023.0;
