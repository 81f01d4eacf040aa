#include "../../launchers/Inputs/gemms.h"

cutlass::Status multiply(const Plain<256, 4>::Arguments &given) { return Plain<256, 4>()(given); }
