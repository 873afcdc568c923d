// It goes in front of every file, and makes two kinds of type what they are on Linux. So code that
// compiles there compiles here.
#pragma once

// int64_t is a `long`, and so u64 and size_t are one type.
#define __DEFINED_int64_t
#define __DEFINED_uint64_t
typedef long int64_t;
typedef unsigned long uint64_t;
// The other types of this header stay as the standard library was compiled with them.
#include <stdint.h>

#undef __INT64_TYPE__
#undef __UINT64_TYPE__
#define __INT64_TYPE__ long
#define __UINT64_TYPE__ unsigned long

// The iterators of an array and of a string_view are pointers.
#include <__config>

#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW
