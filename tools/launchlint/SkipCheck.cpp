/// The linker puts this in place of the checks of Clang's that cmake/LinkLLVM.cmake lists.
extern "C" void launchlintSkipCheck() {}
