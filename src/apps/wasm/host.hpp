// What the program and the worker that runs it, web/src/site/solver.ts, ask of each other.
#pragma once

#include <cstddef>

#ifdef __wasm__
#define WHOWINS_IMPORT(name) __attribute__((import_module("host"), import_name(name)))
#define WHOWINS_EXPORT(name) __attribute__((export_name(name)))
#else
#define WHOWINS_IMPORT(name)
#define WHOWINS_EXPORT(name)
#endif

namespace whowins::apps::wasm {

// Takes whole lines of the reply.
WHOWINS_IMPORT("print") void host_print(const char* text, size_t size);
// Runs Z3 on a script, and gives the size of what it said.
WHOWINS_IMPORT("prove") size_t host_prove(const char* script, size_t size, double seconds);
// Copies what the host holds: that, or at first the request.
WHOWINS_IMPORT("take") void host_take(char* text);

}  // namespace whowins::apps::wasm
