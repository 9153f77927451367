/* The C library of merels. docs/c.md describes it. */

#ifndef MERELS_H
#define MERELS_H

/* Made by cbindgen from bindings/c/src. Do not edit. */

#include <stddef.h>
#include <stdint.h>

// No position has more moves.
#define MERELS_MOST_MOVES 480

// How a call has ended. Later versions may add codes.
typedef enum MerelsStatus {
    // The answer has been written.
    MERELS_STATUS_OK = 0,
    // A table is damaged, unreadable, or from a later version.
    MERELS_STATUS_DAMAGED_TABLE = 1,
    // A null pointer, or bad rules, a bad position, move or level.
    MERELS_STATUS_BAD_INPUT = 2,
    // A table that is needed has not been built. Nothing is guessed.
    MERELS_STATUS_MISSING_TABLE = 3,
    // There is no move to choose.
    MERELS_STATUS_GAME_OVER = 4,
    // A fault in the library itself.
    MERELS_STATUS_INTERNAL = 5,
} MerelsStatus;

// The result of perfect play for one side.
typedef enum MerelsOutcome {
    // The other side can force a win.
    MERELS_OUTCOME_LOSS = -1,
    // Neither side can.
    MERELS_OUTCOME_DRAW = 0,
    // This side can.
    MERELS_OUTCOME_WIN = 1,
    // Only for a move: a level other than Master has chosen it, or the tables at hand cannot tell
    // its result.
    MERELS_OUTCOME_UNKNOWN = 2,
} MerelsOutcome;

// Tables of any rules. Any number of threads may ask them at once.
typedef struct MerelsTables MerelsTables;

// Why a call has failed. Each function takes one of the caller's, or null.
typedef struct MerelsError {
    // A sentence in UTF-8, which is cut to fit. It is empty after a success.
    char message[1024];
} MerelsError;

// The contents of one table file.
typedef struct MerelsFile {
    // Its first byte.
    const uint8_t *bytes;
    // How many bytes it has.
    size_t length;
} MerelsFile;

// A position, and the moves played from it. With all fields zero, it is the start of nine men.
typedef struct MerelsGame {
    // A name such as "lasker", or words such as "nine men without flying". If null, nine men or
    // what the position shows.
    const char *rules;
    // Such as ".BB/.W./.WW/....../.../.../B.. w 0 0", or Sanmill's FEN. If null, the start.
    const char *position;
    // Such as "d2 d6 f4", or null.
    const char *moves;
    // If not 0, depths count to the next capture or placement, and not to the end.
    int clock;
} MerelsGame;

// An outcome with its depth.
typedef struct MerelsValue {
    // Win, draw or loss.
    enum MerelsOutcome outcome;
    // The depth of a win or loss. It is -1 for a draw, and where it is not known, as in pocket
    // tables.
    int32_t plies;
} MerelsValue;

// One player's whole turn, capture included.
typedef struct MerelsMove {
    // Such as "d2" or "d2-d3xa1".
    char text[12];
    // Its value for the side that makes it, the move itself counted.
    struct MerelsValue value;
} MerelsMove;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The version of the library, such as "1.0.0".
const char *merels_version(void);

// Opens the tables in `folder`, which need not exist. Nothing is read until it is needed.
//
// # Safety
// In this and every other function, each pointer is null or valid for the call, and text ends in a
// zero byte.
enum MerelsStatus merels_open(const char *folder, struct MerelsTables **tables, struct MerelsError *error);

// Opens the tables in `count` files. Their bytes are copied, so they may be freed at once.
//
// # Safety
// As for `merels_open`.
enum MerelsStatus merels_open_bytes(const struct MerelsFile *files,
                                    size_t count,
                                    struct MerelsTables **tables,
                                    struct MerelsError *error);

// Frees `tables`, which may be null.
//
// # Safety
// They are from `merels_open` or `merels_open_bytes`, and no call uses them now or later.
void merels_close(struct MerelsTables *tables);

// Gives the `value` of `game` for the side to move, under all the rules.
//
// # Safety
// As for `merels_open`.
enum MerelsStatus merels_value(const struct MerelsTables *tables,
                               const struct MerelsGame *game,
                               struct MerelsValue *value,
                               struct MerelsError *error);

// Gives the legal moves of `game` with their values, best first. A finished game has none.
//
// `count` gets the number of all of them, and `moves` the best of them, as far as its `capacity`
// goes.
//
// # Safety
// As for `merels_open`. `moves` has room for `capacity` moves, and may be null if that is 0.
enum MerelsStatus merels_moves(const struct MerelsTables *tables,
                               const struct MerelsGame *game,
                               struct MerelsMove *moves,
                               size_t capacity,
                               size_t *count,
                               struct MerelsError *error);

// Gives the `choice` of a `level` in `game`: "1" to "12", or "beginner", "easy", "strong", "hard"
// or "master".
//
// Only Master needs `tables`; for the others they may be null. With a `seed` other than 0, the
// same game always gets the same move. Hard, and Master for his traps, think for up to so many
// `milliseconds`, or for a second if that is 0.
//
// # Safety
// As for `merels_open`.
enum MerelsStatus merels_choose(const struct MerelsTables *tables,
                                const struct MerelsGame *game,
                                const char *level,
                                uint64_t seed,
                                uint32_t milliseconds,
                                struct MerelsMove *choice,
                                struct MerelsError *error);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* MERELS_H */
