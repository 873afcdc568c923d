#include "apps/web/worker.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "api/json.hpp"
#include "api/workings.hpp"
#include "tools/emit/emit.hpp"

namespace whowins::web {
namespace {

Json solve_start(Question& question) {
    const Answer answer = question.solve();
    Json result = report::json_of(answer);
    result["method_description"] = answer.method.description();
    result["positions"] = question.statistics().positions;
    result["seconds"] = question.statistics().seconds;
    return result;
}

Json seek_law(const JobRequest& request, Question& question) {
    const Finding finding =
        request.claim ? question.check_claim(*request.claim) : question.find_law();
    Json result = report::json_of(finding);
    if (finding.status == LawStatus::Proved) result["proof"] = finding.certificate.words;
    return result;
}

Json write_program(const JobRequest& request, Question& question) {
    Question::Workings& workings = question.workings();
    EmitWishes wishes;
    wishes.language = request.python ? Language::Python : Language::Cpp;
    wishes.law_seconds = workings.budget().limits().seconds.value() / 2;
    const Emitted emitted = emit_program(workings.job(), workings.inputs(), wishes);
    return {{"form", emitted.form}, {"code", emitted.code}};
}

Json result_of(Task task, const JobRequest& request, const Limits& limits, Reply& reply) {
    const Rules rules = Rules::from_text(request.rules, "rules");
    if (task == Task::Check) return describe(rules);
    Options options;
    options.grundy = request.grundy;
    options.misere = request.misere;
    options.notify = [&](const std::string& sentence) { reply.say({{"note", sentence}}); };
    Question question(rules, request.inputs, options, limits);
    return question.workings().budget().guard([&] {
        switch (task) {
            case Task::Table: return fill_table(request, question, reply);
            case Task::Law: return seek_law(request, question);
            case Task::Emit: return write_program(request, question);
            case Task::Play: return play_moves(request, question);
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

// If no one listens any more, the keeper is about to stop the work.
void Reply::say_line(const std::string& line) {
    const std::scoped_lock lock(saying_);
    if (!cells_.empty()) socket_.write(fmt::format("{{\"cells\":[{}]}}\n", cells_));
    cells_.clear();
    socket_.write(line);
}

void work(Task task, std::string_view body, const JobLimits& limits,
          const std::atomic<bool>& cancel, Reply& reply) {
    const auto tell_progress = [&](const Progress& progress) {
        reply.say({{"progress",
                    {{"seconds", progress.seconds},
                     {"positions", progress.positions},
                     {"bytes", progress.bytes}}}});
    };
    try {
        const Limits own{limits.seconds, limits.bytes,  limits.threads,
                         &cancel,        tell_progress, Clock::now()};
        reply.say({{"result", result_of(task, read_request(task, body), own, reply)}});
    } catch (const InputError& error) {
        reply.say_line(error_line("input", error));
    } catch (const LimitError& error) {
        reply.say_line(error_line("limit", error));
    }
}

}  // namespace whowins::web
