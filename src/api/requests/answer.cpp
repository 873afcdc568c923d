#include "api/requests/answer.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "rules/input/inputs.hpp"

namespace whowins {
namespace {

constexpr size_t kLargestFileSent = size_t{1} << 20;

Json solve_start(const JobRequest& request, Question& question) {
    const Answer answer = question.solve({.distance = request.distance});
    Json result = json_of(answer);
    if (request.distance) result["distance"] = answer.distance ? Json(*answer.distance) : Json();
    result["method_description"] = answer.method.description();
    result["positions"] = question.statistics().positions;
    result["seconds"] = question.statistics().seconds;
    return result;
}

Json seek_law(const JobRequest& request, Question& question) {
    const Finding finding =
        request.claim ? question.check_claim(*request.claim) : question.find_law();
    Json result = json_of(finding);
    if (finding.status != LawStatus::Proved) return result;
    result["proof"] = finding.certificate.words;
    result["gist"] = finding.certificate.gist;
    result["files"] = Json::array();
    for (const auto& [name, text] : finding.certificate.files)
        result["files"].push_back(
            {{"name", name}, {"text", text.size() <= kLargestFileSent ? Json(text) : Json()}});
    return result;
}

// The name of the first input that gives this error when it is read alone.
std::optional<std::string> input_at_fault(const JobRequest& request, const Rules& rules,
                                          const Limits& limits, const InputError& error) {
    Budget budget(limits);
    for (const std::string& word : request.inputs) {
        try {
            read_inputs(detail::Access::program(rules), {word}, request.task == Task::Table,
                        budget);
        } catch (const InputError& alone) {
            if (std::string_view(alone.what()) == error.what())
                return word.substr(0, word.find('='));
        } catch (const LimitError&) {
            break;
        }
    }
    return {};
}

Json result_for(const JobRequest& request, const Rules& rules, const Limits& limits, Reply& reply) {
    if (request.task == Task::Check) return describe(rules);
    if (request.task == Task::Test) return test_expectations(rules, limits);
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
            case Task::Sample: return answer_sample(request, question);
            default: return solve_start(request, question);
        }
    });
}

// The last line of the reply, unless a limit is reached or the rules are wrong.
Json last_message(const JobRequest& request, const Limits& limits, Reply& reply) {
    const Rules rules = Rules::from_text(request.rules, "rules");
    try {
        return {{"result", result_for(request, rules, limits, reply)}};
    } catch (const InputError& error) {
        Json fault = json_of_error("input", error);
        if (const auto input = input_at_fault(request, rules, limits, error))
            fault["input"] = *input;
        return {{"error", std::move(fault)}};
    }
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
        reply.say(last_message(request, limits, reply));
    } catch (const InputError& error) {
        reply.say_line(error_line("input", error));
    } catch (const LimitError& error) {
        reply.say_line(error_line("limit", error));
    }
}

}  // namespace whowins
