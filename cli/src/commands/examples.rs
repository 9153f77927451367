//! Where a new user starts, and the examples that end each `--help`.

/// What bare `merels` says.
pub const START: &str = "\
merels: nine men's morris and its family, solved.

Start here:
  merels play             a game in this terminal; it needs no tables
  merels serve            the same in a browser, with analysis
  merels analyze --men 6  exact values at once, for six men
  merels solve            build the tables of nine men; --plan says what that takes
  merels rules            the other games, and what their tables take

`merels --help` lists every command and option.";

/// Each example is a command, its arguments, and what it does.
pub const EXAMPLES: &[(&str, &str, &str)] = &[
    ("play", "", "Choose the game and the level from a menu"),
    (
        "play",
        "--rules lasker --level easy --as black",
        "Go straight to a game of Lasker morris",
    ),
    (
        "play",
        "--men 9v8 --level hard",
        "Give the computer a man less",
    ),
    ("solve", "", "Build all of nine men"),
    (
        "solve",
        "--rules twelve --plan",
        "See what twelve men would take",
    ),
    (
        "analyze",
        "--men 6 --moves \"c4 c5\"",
        "Analyze an opening of six men, which needs no tables",
    ),
    (
        "analyze",
        "\".BB/.W./.WW/....../.../.../B.. w 0 0\"",
        "Analyze a position",
    ),
    (
        "analyze",
        "--men 6 --moves \"c4 c5 b4\" --why d3",
        "Explain a move",
    ),
    ("probe", "positions.txt", "Value each line of a file"),
    (
        "probe",
        "positions.txt --moves",
        "Value each of their moves too",
    ),
    ("serve", "", "Serve the board on this machine"),
    (
        "serve",
        "--listen 0.0.0.0:9624",
        "Let friends on the network join",
    ),
    ("rules", "", "List the games"),
    (
        "rules",
        "--clock",
        "List them with their tables by depth to capture",
    ),
    ("stats", "--men 6", "Show the census of six men"),
    ("stats", "--tsv", "Print a row for each table of nine men"),
    (
        "sample",
        "5v4 --men 6 --value win --plies 9..15 --count 20",
        "Print twenty wins of five men against four",
    ),
    (
        "query",
        "5v5 --value loss --pass draw --classes --count",
        "Count the positions that only the duty to move loses",
    ),
    (
        "query",
        "5v4 --men 6 --value win --keeping 1 --plies 41..",
        "List the long wins that have one winning move",
    ),
    (
        "dataset",
        "--count 100000 --seed 1 --out train.npz",
        "Write arrays for NumPy",
    ),
    (
        "dataset",
        "--men 6 --critical --unique",
        "Print different positions in which a mistake is possible",
    ),
    ("review", "game.pgn", "Show where a game went wrong"),
    (
        "review",
        "games.pgn --json",
        "Value every game of a file, for a program",
    ),
    (
        "review",
        "*.pgn --player Ada --summary",
        "Show what one player's games have in common",
    ),
    (
        "train",
        "--men 6",
        "Solve puzzles of six men, which needs no tables",
    ),
    ("train", "--ending 6v4", "Win with six men against four"),
    (
        "train",
        "--from games.pgn --player Ada",
        "Repeat the mistakes of these games",
    ),
    (
        "puzzles",
        "--count 5 --theme two-threats",
        "Print five puzzles with a double threat",
    ),
    (
        "puzzles",
        "--sheet --difficulty 2",
        "Write a worksheet as HTML, with a link for homework",
    ),
    (
        "book",
        "--as black --plies 4",
        "Print Black's answers to White's first two moves",
    ),
    ("engine", "", "Play as Master"),
    (
        "engine",
        "--rules lasker --level hard",
        "Play Lasker morris without tables",
    ),
    ("verify", "--quick", "Check the checksums and a sample"),
    ("verify", "", "Prove that nine men is a draw"),
    (
        "verify",
        "--pocket pocket",
        "Prove every entry of a pocket against the tables",
    ),
    (
        "pack",
        "--out pocket",
        "Pack nine men for a phone or a web host",
    ),
    ("perft", "4", "Count the openings of four plies"),
    ("completions", "bash", "Print the script for bash"),
    ("completions", "fish", "Print the script for fish"),
    ("man", "", "Print the main page"),
    (
        "man",
        "man1",
        "Write a page for each command into the folder man1",
    ),
];

/// Ends the help of `command` with its examples.
pub fn add(command: clap::Command) -> clap::Command {
    let mut help = String::from("Examples:");
    for &(name, arguments, purpose) in EXAMPLES {
        if name == command.get_name() {
            let line = format!("merels {name} {arguments}");
            help += &format!("\n  {purpose}:\n    {}", line.trim_end());
        }
    }
    command.after_help(help)
}

/// The commands of [`START`], for the end of the main help.
pub fn start() -> String {
    let commands: Vec<_> = START
        .lines()
        .filter(|line| line.starts_with("  "))
        .collect();
    format!("Examples:\n{}", commands.join("\n"))
}
