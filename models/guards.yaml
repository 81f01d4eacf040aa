# Guards: calls and macros out of sight that may stop the code, as `TORCH_CHECK(n > 0)` does.

GuardMacros:
  means: A well-known library's macro that surely stops the code unless its condition holds. Its
    comparing forms, such as `CHECK_LE`, need no entry.
  names: [ABSL_CHECK, AT_ASSERT, AT_ASSERTM, AT_CHECK, BOOST_ASSERT, CAFFE_ENFORCE, CHECK,
    CUDF_EXPECTS, DCHECK, GGML_ASSERT, ICHECK, OP_REQUIRES, ORT_ENFORCE, PADDLE_ENFORCE,
    RAFT_EXPECTS, STD_TORCH_CHECK, TORCH_CHECK, TORCH_INTERNAL_ASSERT, TVM_FFI_ICHECK, assert]

StatusGuards:
  means: A guard that projects also define for a call's status, where 0 lets the code go on.
  names: [CHECK]

ShapeWords:
  means: With one of `AssertWords`, the macro may refuse the sizes of the objects that it gets.
  words: [shape, shapes, size, sizes, numel]

AssertWords:
  means: The call probably stops the code unless its condition holds.
  words: [assert, check, enforce, require, requires, expects, ensure]

ValidateWords:
  means: The call may refuse any of its arguments, as `validate(shape)` may.
  words: [validate, verify]

ExitWords:
  means: The call is taken to end the program.
  words: [abort, die, exit, fail, failure, fatal, panic, raise, throw, unreachable, usage]

LeaveWords:
  means: With `IF` or `UNLESS`, the macro leaves the code that follows, as `RETURN_IF` does.
  words: [error, return, skip, break, continue]

NegationWords:
  means: After `IF`, it turns the condition round, as in `RETURN_IF_NOT`.
  words: [not, false, fail, failed]

HarmlessErrorWords:
  means: The call does not end the program although it names an error or an exit, as `getLastError`
    does not.
  words: [check, get, last, string, may, can]

StatusCheckWords:
  means: With `error`, the call stops only on a bad status, as `HANDLE_ERROR` does.
  words: [handle, if, on, cuda, gpu, hip]

NoComplaintWords:
  means: An undeclared call with a message is not a complaint that ends the program.
  words: [check, get]

StoppingFunctions:
  means: An installed function that may end the program, though it is not declared so.
  names: [error, error_at_line, MPI_Abort, raise]

ExitFunctions:
  means: A standard function that never returns.
  names: [exit, _exit, _Exit, quick_exit, abort, terminate, __assert_fail, __trap, __builtin_trap,
    __builtin_unreachable, longjmp]
