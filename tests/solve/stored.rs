//! Files that released versions wrote open whole. A new version of a format adds a file, and changes none.

use std::fs;

use tempfile::{TempDir, tempdir};

use super::json;

/// Copies, as the commands append to them.
fn stored_files() -> TempDir {
    let folder = tempdir().unwrap();
    for file in fs::read_dir("tests/data/stored").unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

#[test]
fn a_checkpoint_restores_all_its_proofs() {
    let answer = json(stored_files().path(), "solve --size 6 --moves a6,b6 --checkpoint checkpoint.txt");
    assert_eq!((&answer["winner"], &answer["restored"]), (&"o".into(), &11.into()));
}

#[test]
fn plans_and_their_results_prove_the_winner_with_no_search() {
    for (arguments, results, nodes) in [
        ("merge plan.txt results.txt", 14, 422_182),
        ("work work-plan.txt --checkpoint work.txt --nodes 0", 4, 67_994),
    ] {
        let answer = json(stored_files().path(), arguments);
        assert_eq!(answer["winner"], "o", "{arguments}");
        assert_eq!((&answer["results"], &answer["nodes"]), (&results.into(), &nodes.into()), "{arguments}");
    }
}

#[test]
fn the_checkpoint_of_a_check_covers_every_leaf() {
    let answer = json(stored_files().path(), "verify leaves.proof --checkpoint verify.txt --sample 0");
    assert_eq!((&answer["complete"], &answer["solved_leaves"]), (&true.into(), &4.into()));
}
