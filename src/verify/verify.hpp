// Checks a certificate with the plain interpreter. This folder is linked with base, lang and eval
// alone, so no engine, kernel or law can take part. It opens no file.
#pragma once

#include "verify/document.hpp"

namespace whowins::verify {

struct Verified {
    Heading heading;
    std::string start;
    bool partizan = false;
    std::string first_move;  // Of the strategy; empty if it has none.
    u64 positions = 0;
};

// Throws Rejected; InputError if the bytes are no certificate of a version that it reads; and
// LimitError or Cancelled.
Verified verify_certificate(std::string_view bytes, Meter& meter);

}  // namespace whowins::verify
