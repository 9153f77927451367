/* Bytes, threads, short arrays and every refusal. Its argument is the file of three men against three. */

#include <assert.h>
#include <merels.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WIN_IN_25 ".B./.../.../W....W/.../.../WBB b 0 0"

static const MerelsGame WIN_IN_ONE = {.position = ".BB/.W./.WW/....../.../.../B.. w 0 0"};
static const MerelsGame LONGEST_WIN = {.position = WIN_IN_25};

static MerelsStatus open_file(const char *path, size_t cut, MerelsTables **tables) {
    enum { ROOM = 1 << 20 };
    FILE *file = fopen(path, "rb");
    uint8_t *bytes = malloc(ROOM);
    assert(file && bytes);
    MerelsFile contents = {bytes, fread(bytes, 1, ROOM, file) - cut};
    MerelsStatus status = merels_open_bytes(&contents, 1, tables, NULL);
    fclose(file);
    free(bytes);
    return status;
}

/* Master plays both sides, and the depth falls with every ply. */
static void *play_out(void *tables) {
    char moves[512] = "";
    MerelsGame game = LONGEST_WIN;
    MerelsMove choice;
    game.moves = moves;
    for (int plies = 25; plies > 0; plies--) {
        MerelsValue value;
        assert(!merels_value(tables, &game, &value, NULL) && value.plies == plies);
        assert(!merels_choose(tables, &game, "master", 0, 10, &choice, NULL) && choice.value.plies == plies);
        assert(choice.value.outcome == (plies % 2 ? MERELS_OUTCOME_WIN : MERELS_OUTCOME_LOSS));
        strcat(strcat(moves, " "), choice.text);
    }
    assert(merels_choose(tables, &game, "master", 0, 0, &choice, NULL) == MERELS_STATUS_GAME_OVER);
    return NULL;
}

static void refuses(const MerelsTables *tables, MerelsGame game, MerelsStatus status, const char *words) {
    MerelsValue value;
    MerelsError error;
    assert(merels_value(tables, &game, &value, &error) == status && strstr(error.message, words));
}

int main(int words, char **paths) {
    MerelsTables *tables;
    assert(words == 2 && strchr(merels_version(), '.'));
    assert(open_file(paths[1], 1, &tables) == MERELS_STATUS_DAMAGED_TABLE && !tables);
    assert(!open_file(paths[1], 0, &tables));

    pthread_t threads[4];
    for (int nth = 0; nth < 4; nth++) assert(!pthread_create(&threads[nth], NULL, play_out, tables));
    for (int nth = 0; nth < 4; nth++) assert(!pthread_join(threads[nth], NULL));

    size_t count;
    MerelsMove all[MERELS_MOST_MOVES], one, other;
    assert(!merels_moves(tables, &WIN_IN_ONE, NULL, 0, &count, NULL) && count == 56);
    assert(!merels_moves(tables, &WIN_IN_ONE, &one, 1, &count, NULL) && !strcmp(one.text, "d6-c5xd7"));
    assert(!merels_moves(tables, &WIN_IN_ONE, all, MERELS_MOST_MOVES, &count, NULL));
    assert(all[2].value.plies == 1 && all[count - 1].value.outcome == MERELS_OUTCOME_LOSS);

    MerelsValue value;
    assert(!merels_value(tables, &LONGEST_WIN, &value, NULL) && value.plies == 25);
    assert(!merels_value(tables, &(MerelsGame){.position = WIN_IN_25 " 99"}, &value, NULL));
    assert(value.outcome == MERELS_OUTCOME_DRAW);

    MerelsGame threat = {.rules = "lasker", .moves = "a7 a1 d7"};
    assert(!merels_choose(NULL, &threat, "strong", 7, 0, &one, NULL) && one.value.outcome == MERELS_OUTCOME_UNKNOWN);
    assert(!merels_choose(NULL, &threat, "strong", 7, 0, &other, NULL) && !strcmp(one.text, other.text));
    assert(merels_choose(NULL, &threat, "master", 0, 1, &one, NULL) == MERELS_STATUS_MISSING_TABLE);
    assert(merels_choose(NULL, &threat, "expert", 0, 0, &one, NULL) == MERELS_STATUS_BAD_INPUT);

    const MerelsStatus bad = MERELS_STATUS_BAD_INPUT, missing = MERELS_STATUS_MISSING_TABLE;
    refuses(tables, (MerelsGame){0}, missing, "merels solve");
    refuses(tables, (MerelsGame){.clock = 1}, missing, "merels solve");
    refuses(tables, (MerelsGame){.rules = "nine men without flying"}, missing, "--no-flying");
    refuses(tables, (MerelsGame){.rules = "chess"}, bad, "lasker");
    refuses(tables, (MerelsGame){.position = "nonsense"}, bad, "a position reads");
    refuses(tables, (MerelsGame){.position = "WWW/WW./WW./WWW.../.../BBB/... w 0 0"}, bad, "in doubt");
    refuses(tables, (MerelsGame){.position = "\xff"}, bad, "UTF-8");
    refuses(tables, (MerelsGame){.moves = "d2 d2"}, bad, "ply 2");
    refuses(NULL, WIN_IN_ONE, bad, "tables is null");
    assert(merels_value(tables, NULL, &one.value, NULL) == bad && merels_value(tables, &WIN_IN_ONE, NULL, NULL) == bad);
    assert(merels_moves(tables, &WIN_IN_ONE, NULL, 1, &count, NULL) == bad);
    merels_close(tables);

    assert(merels_open(NULL, &tables, NULL) == bad && merels_open("tables", NULL, NULL) == bad);
    assert(merels_open_bytes(NULL, 1, &tables, NULL) == bad);
    merels_close(tables);
    return 0;
}
