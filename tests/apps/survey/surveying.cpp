#include "apps/survey/surveying.hpp"

#include <sstream>

#include "apps/survey/database.hpp"
#include "support/layers.hpp"

namespace whowins::testing {

Finished Surveying::run(const std::string& script) const {
    return shell("cd '" + scratch.path() + "'" + R"(
until_saved() {
    until [[ $(whowins survey --db "$1" --export text 2>/dev/null) ]]; do
        ((SECONDS < 300)) || exit 99
        sleep 0.02
    done
}
)" + script);
}

std::string Surveying::surveyed(const std::string& words) const {
    const Finished done = run("whowins survey " + words);
    EXPECT_EQ(done.status, 0) << words << "\n" << done.err;
    return done.out;
}

nlohmann::json Surveying::rows_in(const std::string& database) const {
    nlohmann::json rows;
    std::istringstream lines(surveyed("--export jsonl --db " + database));
    for (std::string line; std::getline(lines, line);) {
        const nlohmann::json row = nlohmann::json::parse(line);
        rows[row.at("game").get<std::string>()] = row;
    }
    return rows;
}

void Surveying::expect_refusal(const std::string& words, const std::string& cause) const {
    const Finished done = run("whowins survey " + words);
    EXPECT_EQ(done.status, 2) << words;
    EXPECT_THAT(done.err, ::testing::HasSubstr(cause)) << words;
}

void Surveying::change(const std::string& database, const std::string& sql) const {
    Budget budget;
    survey::Database(path(database), survey::Access::Write, budget, {}).run(sql);
}

}  // namespace whowins::testing
