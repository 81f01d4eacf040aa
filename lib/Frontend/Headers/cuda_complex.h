// The complex numbers of CUDA's libraries.
#pragma once

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;
cuFloatComplex make_cuFloatComplex(float, float), make_cuComplex(float, float);
cuDoubleComplex make_cuDoubleComplex(double, double);
float cuCrealf(cuFloatComplex), cuCimagf(cuFloatComplex);
double cuCreal(cuDoubleComplex), cuCimag(cuDoubleComplex);
