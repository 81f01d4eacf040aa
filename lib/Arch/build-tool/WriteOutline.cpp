// write-outline IN.yaml OUT: the build's step from a file of arch-db to what is embedded.

#include "Arch/Outline.h"
#include <fstream>
#include <iostream>
#include <sstream>

int main(int Count, char **Arguments) {
  if (Count != 3) {
    std::cerr << "usage: write-outline IN.yaml OUT\n";
    return 2;
  }
  std::ostringstream Yaml;
  Yaml << std::ifstream(Arguments[1]).rdbuf();
  launchlint::Outline Result = launchlint::outlineOfYaml(Yaml.str());
  if (Result.Error) {
    std::cerr << Arguments[1] << ':' << *Result.Error << '\n';
    return 1;
  }
  return std::ofstream(Arguments[2]) << Result.Text << std::flush ? 0 : 1;
}
