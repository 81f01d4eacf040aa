# How code shows that it expects the runtime to refuse a launch.

FailureWords:
  means: The call or variable reports an error, passes it on or tidies up, and so is no fallback.
  words: [check, clean, cleanup, close, code, destroy, dump, err, error, errors, failed, failure,
    failures, free, handle, message, rc, release, report, reset, result, ret, shutdown, status,
    string, warn]

FallbackWords:
  means: An undeclared function that does the work another way.
  words: [cpu, fallback, skip]

CaughtWords:
  means: A variable that records that the launch failed, for the code to go on.
  words: [caught, threw, thrown]

FallbackMessageWords:
  means: A message, printed when the launch failed, which says that the code goes on.
  words: [skip, skipped, skipping, fallback, falling, retry, retrying]

ProbeWords:
  means: A function that asks whether a launch works, and so expects that it may not.
  words: [can, fits, probe, supported, supports, try, works]

UnexpectedSuccessWords:
  means: A message, printed when the launch succeeded, which says that it should not have.
  words: [fail, failed, should, unexpectedly]

ExpectWords:
  means: A test framework's assertion, besides those of `AssertWords`.
  words: [assertion, expect, cmp, compare]

DenialWords:
  means: The assertion demands the opposite, as `EXPECT_NE` does.
  words: [ne, false, not, no, nothrow]

ThrowWords:
  means: The assertion demands that its statement fails, as `EXPECT_THROW` does.
  words: [throw, throws, death]

ExceptionWords:
  means: An argument that ends in such a name, in such an assertion, is the type that is thrown.
  words: [alloc, argument, error, exception, failure, range]

EqualityWords:
  means: The assertion compares its two arguments.
  words: [eq, equal, ne, compare]

NoFailureParts:
  means: A status, in lower case, with which a function says that it did its work or that it leaves
    it to another.
  parts: [success, ok, support, skip]
