//! `merels dataset` and `query`, `probe --moves`, `stats --classes` and `analyze --svg`.

use crate::support::{merels, run, solved, with_six_men};
use serde_json::Value;
use std::io::Read;

const WIN_IN_ONE: &str = ".BB/.W./.WW/....../.../.../B.. w 0 0";

/// What a command prints for four men, who are solved at once.
fn four_men(command: &str, input: &str) -> String {
    run(
        with_six_men()
            .args(command.split(' '))
            .args(["--men", "4"])
            .write_stdin(input),
        0,
    )
    .0
}

fn fields(table: &str) -> Vec<Vec<&str>> {
    table
        .lines()
        .map(|line| line.split('\t').collect())
        .collect()
}

#[test]
fn probe_lists_the_moves_of_analyze() {
    let folder = solved(&["--up-to", "3"]);
    let uncovered = "WBB/.W./.WW/....../.../.../B.. w 0 0";
    let input = format!("{WIN_IN_ONE}\n{uncovered}\nnonsense\n{WIN_IN_ONE} 100\n");
    let (out, _) = run(
        merels(folder.path())
            .args(["probe", "--moves"])
            .write_stdin(input),
        2,
    );
    let lines = fields(&out);
    for (line, status) in [(&lines[0], 0), (&lines[1], 3)] {
        let (report, _) = run(
            merels(folder.path()).args(["analyze", "--json", line[0]]),
            status,
        );
        let report: Value = serde_json::from_str(&report).unwrap();
        let word = |ranked: &Value| {
            let plies = ranked["plies"]
                .as_u64()
                .map(|plies| format!(":{plies}"))
                .unwrap_or_default();
            format!(
                "{}={}{plies}",
                ranked["move"].as_str().unwrap(),
                ranked["value"].as_str().unwrap()
            )
        };
        assert_eq!(
            line[3].split(' ').collect::<Vec<_>>(),
            report["moves"]
                .as_array()
                .unwrap()
                .iter()
                .map(word)
                .collect::<Vec<_>>()
        );
    }
    assert!(
        lines[0][3].starts_with("d6-c5xd7=win:1 ") && lines[1][3].ends_with("=unknown"),
        "{out}"
    );
    assert_eq!(
        (&lines[2][..], lines[3][3]),
        (&["nonsense", "error", "", ""][..], "")
    );
}

#[test]
fn a_dataset_has_the_values_of_probe_and_its_seed_repeats_it() {
    let table = four_men("dataset -n 200 --seed 1", "");
    let (header, rows) = table.split_once('\n').unwrap();
    assert_eq!(
        header,
        "position\tvalue\tplies\tboard\thands\tcapturing\tlegal\toptimal\tgame\towed\tbans"
    );
    let all = "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15";
    assert_eq!(
        fields(rows)[0][3..],
        [
            "0 ".repeat(16).trim_end(),
            "4 4",
            "0",
            all,
            all,
            "0",
            "0",
            "-1 -1"
        ]
    );
    let labels: Vec<_> = fields(rows).iter().map(|row| row[..3].to_vec()).collect();
    assert_eq!(
        (labels.len(), &labels),
        (200, &fields(&four_men("probe", rows)))
    );
    assert_eq!(table, four_men("dataset -n 200 --seed 1 --threads 1", ""));
    assert_ne!(table, four_men("dataset -n 200 --seed 2", ""));
}

#[test]
fn an_npz_file_is_a_sound_archive_of_arrays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("four.npz");
    run(
        with_six_men()
            .args(["dataset", "--men", "4", "-n", "50", "--out"])
            .arg(&path),
        0,
    );
    let archive = rawzip::ZipArchive::from_slice(std::fs::read(path).unwrap()).unwrap();
    let mut entries = archive.entries();
    let mut arrays = Vec::new();
    while let Some(entry) = entries.next_entry().unwrap() {
        let entry = archive.get_entry(entry.wayfinder()).unwrap();
        let mut bytes = Vec::new();
        entry
            .verifying_reader(flate2::bufread::DeflateDecoder::new(entry.data()))
            .read_to_end(&mut bytes)
            .unwrap();
        arrays.push(bytes);
    }
    let lens: Vec<_> = arrays
        .iter()
        .map(|bytes| (bytes.len() - 128) / 50)
        .collect();
    assert_eq!(lens, [16, 2, 1, 1, 2, 272, 272, 4, 1, 4]);
    assert!(arrays[0].starts_with(
        b"\x93NUMPY\x01\x00\x76\x00{'descr': '|i1', 'fortran_order': False, 'shape': (50, 16)} "
    ));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_dataset_that_fails_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("nine.npz");
    std::fs::write(&path, "old").unwrap();
    assert!(
        run(with_six_men().args(["dataset", "--out"]).arg(&path), 3)
            .1
            .contains("`merels solve")
    );
    assert_eq!(std::fs::read_to_string(path).unwrap(), "old");
    assert!(
        run(
            with_six_men()
                .args(["dataset", "--out"])
                .arg(folder.path().join("x.csv")),
            2
        )
        .1
        .contains(".npz or .tsv")
    );
    assert!(
        run(with_six_men().args(["dataset", "--random", "10"]), 2)
            .1
            .contains("from 0 to 1")
    );
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_query_lists_what_it_counts() {
    for classes in ["", " --classes"] {
        let query =
            format!("query 4v3 --value win --plies 7..9 --keeping 1 --other-mills 0{classes}");
        let list = four_men(&query, "");
        assert_eq!(
            four_men(&format!("{query} --count"), ""),
            format!("{}\n", list.lines().count())
        );
        let some: String = list.split_inclusive('\n').take(100).collect();
        let probed = four_men("probe --moves", &some);
        assert_eq!(some.lines().count(), 100);
        for (listed, probed) in fields(&some).iter().zip(fields(&probed)) {
            assert_eq!(
                (&listed[..], probed[3].matches("=win").count()),
                (&probed[..3], 1)
            );
        }
    }
}

#[test]
fn a_query_says_why_it_has_no_answer() {
    assert!(
        run(with_six_men().args(["query", "5v5"]), 3)
            .1
            .contains("--up-to 5")
    );
    assert!(
        run(with_six_men().args(["query", "5+4v5+4"]), 2)
            .1
            .contains("merels sample")
    );
    assert!(
        run(
            with_six_men().args(["query", "1+3v2+2", "--men", "4", "--pass", "win"]),
            2
        )
        .1
        .contains("pass")
    );
    assert!(
        run(with_six_men().args(["query", "five"]), 2)
            .1
            .contains("7v6")
    );
}

#[test]
fn stats_counts_the_classes_of_each_value() {
    let folder = solved(&["--up-to", "3"]);
    let stats = |format: &[&str]| {
        run(
            merels(folder.path())
                .args(["stats", "--classes"])
                .args(format),
            0,
        )
        .0
    };
    assert!(
        stats(&[])
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .contains("3v3 140,621 269 28,736 169,626")
    );
    let table = stats(&["--tsv"]);
    assert_eq!(
        [&fields(&table)[0][10..], &fields(&table)[1][10..]],
        [
            ["win_classes", "draw_classes", "loss_classes"],
            ["140621", "269", "28736"]
        ]
    );
    let json: Value = serde_json::from_str(&stats(&["--json"])).unwrap();
    assert_eq!(json["tables"][0]["classes"]["draws"], 269);
}

#[test]
fn a_diagram_has_the_men_and_the_value_of_each_move() {
    let (svg, _) = run(
        merels(solved(&["--up-to", "3"]).path()).args(["analyze", "--svg", WIN_IN_ONE]),
        0,
    );
    assert!(svg.starts_with("<svg xmlns=") && svg.ends_with("</svg>\n"));
    // Three flying men have 54 flights, and one of them has three captures.
    assert_eq!(
        [
            r#"r="16""#,
            "text-anchor=\"start\"",
            ">+1<",
            ">d6-c5xa1 +1<"
        ]
        .map(|part| svg.matches(part).count()),
        [6, 56, 1, 1]
    );
    assert!(svg.contains(">White to move: win in 1 ply<"));
    let (svg, advice) = run(with_six_men().args(["analyze", "--svg"]), 3);
    assert!(
        svg.contains(">White to move: unknown<")
            && !svg.contains("draw")
            && advice.contains("merels solve")
    );
}

#[test]
fn pocket_tables_give_the_same_answers_without_depths() {
    let full = solved(&["--men", "4"]);
    let pocket = tempfile::tempdir().unwrap();
    run(
        merels(full.path())
            .args(["pack", "--men=4", "--depths=0", "--out"])
            .arg(pocket.path()),
        0,
    );
    let ask = |folder, command: &str, status| {
        run(
            merels(folder).args(command.split(' ')).arg("--men=4"),
            status,
        )
    };
    for command in [
        "query 4v4 --value draw --keeping 1 --pass loss --count",
        "stats --classes --tsv",
    ] {
        assert_eq!(
            ask(pocket.path(), command, 0).0,
            ask(full.path(), command, 0).0
        );
    }
    for command in [
        "query 4v4 --value win --mills 1 --pass loss --classes",
        "dataset -n 100 --seed 1 --captures",
    ] {
        let (full, _) = ask(full.path(), command, 0);
        let (pocket, _) = ask(pocket.path(), command, 0);
        assert!(
            full.lines().count() > 2
                && full.lines().count() == pocket.lines().count()
                && full != pocket,
            "{command}"
        );
        for (mut full, pocket) in fields(&full).into_iter().zip(fields(&pocket)) {
            full[2] = if pocket[2].is_empty() { "" } else { full[2] };
            assert_eq!(full, pocket);
        }
    }
    let sample = ask(pocket.path(), "sample 3v3 --value loss -n 20", 0).0;
    assert_eq!(sample.matches("\tloss\t\n").count(), 20);
    for command in ["query 4v4 --plies 5", "sample --plies 5"] {
        assert!(ask(pocket.path(), command, 2).1.contains("without depths"));
    }
}

#[test]
#[cfg(unix)]
fn a_table_in_a_file_is_the_printed_one_and_goes_where_a_link_leads() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link.tsv");
    std::os::unix::fs::symlink("rows.tsv", &link).unwrap();
    let command = "dataset -n 200 --seed 1";
    let mut to_file = with_six_men();
    to_file.args(command.split(' ')).args(["--men=4", "--out"]);
    run(to_file.arg(&link), 0);
    assert!(link.is_symlink());
    let table = std::fs::read_to_string(folder.path().join("rows.tsv")).unwrap();
    assert_eq!(table, four_men(command, ""));
}
