// A stream that collects complaints may be what a later test goes by.
// RUN: %expect %s
// arch: sm_90
#include "missing/diagnostics.h"
#include <sstream>

__global__ void k() {}

void standardStream(int rows) {
  std::ostringstream errors;
  if (rows > 65535)
    errors << "too many rows: " << rows;
  if (!errors.str().empty())
    return;
  k<<<dim3(1, rows), 32>>>();
}

void callersStream(int rows, std::stringstream &errors) {
  if (rows > 65535)
    errors << "too many rows";
  if (errors.tellp() > 0)
    return;
  k<<<dim3(1, rows), 32>>>();
}

void undeclaredStream(int rows) {
  missing::Diagnostics errors;
  if (rows > 65535)
    errors << "too many rows: " << rows;
  if (errors.any())
    return;
  k<<<dim3(1, rows), 32>>>();
}

void neverAsked(int rows) {
  std::ostringstream log;
  if (rows > 65535)
    log << "many rows";
  k<<<dim3(1, rows), 32>>>(); // expect: grid-size warning "rows = 65536"
}

void aboutAnotherInput(int rows, int mode) {
  std::ostringstream errors;
  if (mode > 2)
    errors << "no such mode";
  if (!errors.str().empty())
    return;
  k<<<dim3(1, rows), 32>>>(); // expect: grid-size warning "rows = 65536"
}

static void complain(std::ostream &out, int rows) {
  if (rows > 65535)
    out << "too many rows";
}
void throughHelper(int rows) {
  std::ostringstream errors;
  complain(errors, rows);
  if (errors.str().empty())
    k<<<dim3(1, rows), 32>>>();
}
