// LLVM's headers poison the arenas that its uninstrumented libraries then write to.
// NOLINTNEXTLINE(readability-identifier-naming): the runtime looks for this name.
extern "C" const char *__asan_default_options() { return "allow_user_poisoning=0"; }
