// LLVM's headers poison the arenas that its uninstrumented libraries then write to.
extern "C" const char *__asan_default_options() { return "allow_user_poisoning=0"; }
