// Tables long enough for blocks, sparse spaces and wide values, against the plain mex.
#include "solve/heap/heap_table.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "solve/heap/plain_heaps.hpp"
#include "support/layers.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

std::string difference(const NarrowValues& found, const std::vector<int>& expected) {
    for (i64 heap = 0; heap < std::ssize(expected); ++heap) {
        if (std::cmp_not_equal(found[heap], expected[heap]))
            return fmt::format("heap {} has {}, not {}", heap, expected[heap], found[heap]);
    }
    return {};
}

// Under random switches, in random pieces, and once begun again from the values alone.
std::string check(const HeapCode& code, int heaps, int& sparse) {
    const HeapModel model = model_of(code.rules());
    const std::vector<int> expected = code.grundy_values(heaps);
    Budget budget;
    Meter meter(budget);
    for (int round = 0; round < 3; ++round) {
        const HeapTuning tuning{1 << pick(0, 3), !one_in(4), one_in(2)};
        HeapTable first(model, tuning, meter);
        first.fill(one_in(2) ? 0 : pick(0, heaps));
        HeapTable table(model, tuning, meter, {first.values().bytes(), first.values().width()});
        while (table.values().size() < heaps)
            table.fill(std::min<i64>(
                heaps, table.values().size() + pick(1, table.values().size() < 10 ? 3 : 1500)));
        sparse += table.space().is_used() ? 1 : 0;
        if (const std::string wrong = difference(table.values(), expected); !wrong.empty())
            return fmt::format("{}\n{}{} words, sparse {}, eager {}", wrong, code.rules(),
                               tuning.vector_words, tuning.sparse_space, tuning.eager);
    }
    return {};
}

TEST(HeapTable, RandomOctalGames) {
    int sparse = 0;
    for_all(60, [&] {
        HeapCode code = random_octal_code();
        code.any_amount = one_in(10);
        return check(code, pick(1100, 3000), sparse);
    });
    EXPECT_GE(sparse, enough(30));
}

TEST(HeapTable, RandomSubtractionGames) {
    int sparse = 0;
    for_all(40, [&] {
        return check(random_subtraction_code(pick(1, 120), pick(1, 1200)), 4000, sparse);
    });
}

TEST(HeapTable, EveryWidthOfVectorsAgreesOnLongTables) {
    for (const char* written : {"0.6", "8.", "0.007", "0.104"}) {
        const HeapCode code = HeapCode::octal(written);
        const HeapModel model = model_of(code.rules());
        const std::vector<int> expected = code.grundy_values(12'000);
        for (const int words : {1, 2, 4, 8}) {
            Budget budget;
            Meter meter(budget);
            HeapTable table(model, {words, true, words != 2}, meter);
            table.fill(std::ssize(expected));
            EXPECT_EQ(difference(table.values(), expected), "") << written << ", " << words;
        }
    }
}

// Their values are too many for BlockCover, and their cuts share totals.
TEST(HeapTable, GamesWithManyValuesAndSeveralCuts) {
    int sparse = 0;
    for (const char* written : {"0.764", "0.564", "4.004"})
        for_all(1, [&] { return check(HeapCode::octal(written), 5000, sparse); });
}

TEST(HeapTable, ASparseSpaceChangesNoValueOfAVeryLongTable) {
    const HeapModel model = model_of(HeapCode::octal("0.16").rules());
    Budget budget;
    Meter meter(budget);
    HeapTable sparse(model, {}, meter);
    HeapTable dense(model, {8, false}, meter);
    sparse.fill(150'000);
    dense.fill(150'000);
    EXPECT_TRUE(sparse.space().is_used() && !dense.space().is_used());
    EXPECT_TRUE(sparse.values().bytes() == dense.values().bytes());
}

TEST(HeapTable, StepsMayReachPastTheKeysThatAreKept) {
    HeapCode code{std::vector<int>(41, 3)};
    code.digits[0] = 0;
    const int far = 600'003;
    const HeapModel model =
        model_of(code.rules() + fmt::format("move far if n >= {0}: n -= {0}\n", far));
    std::vector<int> expected(far + 3000);
    for (int n = 0; n < std::ssize(expected); ++n) {
        const int* const here = &expected[n];
        u64 seen = n >= far ? u64{1} << here[-far] : 0;
        for (int k = 1; k <= 40 && k <= n; ++k) seen |= u64{1} << here[-k];
        expected[n] = std::countr_one(seen);
    }
    Budget budget;
    Meter meter(budget);
    HeapTable table(model, {}, meter);
    table.fill(std::ssize(expected));
    EXPECT_EQ(difference(table.values(), expected), "");
}

TEST(HeapTable, ValuesAreAsNarrowAsTheyCanBe) {
    const HeapModel nim = model_of(HeapCode{{}, true}.rules());
    Budget budget;
    Meter meter(budget);
    HeapTable table(nim, {}, meter);
    for (const auto& [heaps, width] : {std::pair(256, 1), {257, 2}, {65'536, 2}, {300'000, 4}}) {
        table.fill(heaps);
        EXPECT_EQ(table.values().width(), width);
    }
    for (i64 heap = 0; heap < 300'000; ++heap) ASSERT_EQ(table.values()[heap], heap);
}

}  // namespace
}  // namespace whowins::testing
