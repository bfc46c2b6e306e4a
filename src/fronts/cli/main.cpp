#include <exception>
#include <new>

#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/remedies.h"
#include "core/error.h"
#include "core/parallel.h"

int main(int argc, char** argv) {
  using namespace inkfield;  // NOLINT(google-build-using-namespace)
  constexpr int run_failed = 1;
  constexpr int bad_input = 2;
  constexpr int can_be_resumed = 3;
  try {
    const Invocation call = parse_arguments(argc, argv);
    const auto thread_limit = limit_threads(call.threads);
    if (call.command) call.command();
    return 0;
  } catch (const InputError& error) {
    print_error(terminal_words(error));
    return bad_input;
  } catch (const PlotStopped& stop) {
    print_note(stop.what());
    return can_be_resumed;
  } catch (const std::bad_alloc&) {
    print_error("out of memory");
  } catch (const std::exception& error) {
    print_error(terminal_words(error));
  }
  return run_failed;
}
