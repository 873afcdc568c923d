// A program for a judge, and what it would print for the judge's sample.
#include <nlohmann/json.hpp>

#include "api/requests/answer.hpp"
#include "tools/judge/answering.hpp"

namespace whowins {

Json write_program(const JobRequest& request, Question& question) {
    const Emitted emitted =
        question.emit({.language = request.python ? Language::Python : Language::Cpp,
                       .signature = request.signature,
                       .words = request.format.words,
                       .conjecture = request.conjecture,
                       .input_template = request.format.input_template,
                       .output_template = request.format.output_template,
                       .cases = request.format.cases});
    return {{"form", emitted.form}, {"code", emitted.code}};
}

Json answer_sample(const JobRequest& request, Question& question) {
    Games& games = detail::Access::games(question);
    std::string output;
    judge::answer_cases(games.job(), games.words(), "sample", request.sample, request.format,
                        [&](std::string_view text) { output += text; });
    return {{"output", output}};
}

}  // namespace whowins
