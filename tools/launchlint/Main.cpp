#include "Driver/Main.h"

int main(int Count, const char **Arguments) {
  return launchlint::runCommand({Arguments, Arguments + Count});
}
