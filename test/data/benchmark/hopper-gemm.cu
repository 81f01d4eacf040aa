#include "../../launchers/Inputs/hopper-gemms.h"

cutlass::Status multiply(const Cooperative<4>::Arguments &given) { return Cooperative<4>()(given); }
