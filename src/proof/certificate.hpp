#pragma once

#include <string>
#include <vector>

namespace whowins {

struct CertificateFile {
    std::string name;  // With no folder. Every `*.smt2` is unsatisfiable.
    std::string text;
};

struct Certificate {
    std::string words;  // The proof, for people.
    std::vector<CertificateFile> files;
};

}  // namespace whowins
