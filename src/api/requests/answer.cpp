#include "api/requests/answer.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace whowins {
namespace {

Json solve_start(Question& question) {
    const Answer answer = question.solve();
    Json result = json_of(answer);
    result["method_description"] = answer.method.description();
    result["positions"] = question.statistics().positions;
    result["seconds"] = question.statistics().seconds;
    return result;
}

Json seek_law(const JobRequest& request, Question& question) {
    const Finding finding =
        request.claim ? question.check_claim(*request.claim) : question.find_law();
    Json result = json_of(finding);
    if (finding.status == LawStatus::Proved) result["proof"] = finding.certificate.words;
    return result;
}

Json write_program(const JobRequest& request, Question& question) {
    const Emitted emitted = question.emit({request.python ? Language::Python : Language::Cpp});
    return {{"form", emitted.form}, {"code", emitted.code}};
}

Json result_for(const JobRequest& request, const Limits& limits, Reply& reply) {
    const Rules rules = Rules::from_text(request.rules, "rules");
    if (request.task == Task::Check) return describe(rules);
    Options options;
    options.grundy = request.grundy;
    options.misere = request.misere;
    options.notify = [&](const std::string& sentence) { reply.say({{"note", sentence}}); };
    Question question(rules, request.inputs, options, limits);
    return detail::Access::budget(question).guard([&] {
        switch (request.task) {
            case Task::Table: return fill_table(request, question, reply);
            case Task::Law: return seek_law(request, question);
            case Task::Emit: return write_program(request, question);
            case Task::Play: return play_moves(request, question);
            case Task::Value: return json_of(question.value(), false);
            default: return solve_start(question);
        }
    });
}

}  // namespace

void Reply::say(const Json& message) { say_line(line_of(message)); }

void Reply::add_cell(const std::optional<Verdict>& verdict, bool with_grundy) {
    const std::scoped_lock lock(saying_);
    if (!cells_.empty()) cells_ += ',';
    if (!verdict) {
        cells_ += "null";
    } else {
        cells_ += std::to_string(with_grundy ? verdict->number()
                                             : verdict->score.value_or(verdict->outcome));
    }
}

void Reply::say_line(const std::string& line) {
    const std::scoped_lock lock(saying_);
    if (!cells_.empty()) print_(fmt::format("{{\"cells\":[{}]}}\n", cells_));
    cells_.clear();
    print_(line);
}

void answer_request(std::string_view task, std::string_view body, Limits limits,
                    const Print& print) {
    Reply reply(print);
    limits.began = limits.began.value_or(Clock::now());
    limits.progress = [&](const Progress& progress) {
        reply.say({{"progress",
                    {{"seconds", progress.seconds},
                     {"positions", progress.positions},
                     {"bytes", progress.bytes}}}});
    };
    try {
        const JobRequest request = read_request(task, body);
        if (request.seconds)
            limits.seconds = std::min(*request.seconds, limits.seconds.value_or(*request.seconds));
        reply.say({{"result", result_for(request, limits, reply)}});
    } catch (const InputError& error) {
        reply.say_line(error_line("input", error));
    } catch (const LimitError& error) {
        reply.say_line(error_line("limit", error));
    }
}

}  // namespace whowins
