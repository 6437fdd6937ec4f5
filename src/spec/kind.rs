//! The kinds of player, and the options that each takes.

use crate::players::Level;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PlayerKind {
    FirstMove,
    Random,
    Minimax,
    AlphaBeta,
    Engine,
    Perfect,
    Mcts,
    #[cfg(feature = "programs")]
    Ugi,
    #[cfg(feature = "programs")]
    Agent,
    #[cfg(feature = "programs")]
    Python,
}

/// Stands for every key that starts with `option.`.
const UGI_OPTION: &str = "option.NAME";

/// Each kind, its names, and the keys that it takes. A bare number is the value of the first key.
const KINDS: &[(PlayerKind, &[&str], &[&str])] = &[
    (PlayerKind::FirstMove, &["D", "first"], &["name"]),
    (PlayerKind::Random, &["R", "random"], &["seed", "name"]),
    (PlayerKind::Minimax, &["M", "minimax"], &["depth", "eval", "name"]),
    (PlayerKind::AlphaBeta, &["A", "alphabeta"], &["depth", "eval", "name"]),
    (
        PlayerKind::Engine,
        &["E", "engine"],
        &["depth", "movetime", "nodes", "eval", "threads", "hash", "level", "seed", "book", "name"],
    ),
    (PlayerKind::Perfect, &["perfect"], &["depth", "movetime", "nodes", "eval", "threads", "hash", "name"]),
    (PlayerKind::Mcts, &["U", "mcts"], &["playouts", "movetime", "seed", "name"]),
    #[cfg(feature = "programs")]
    (PlayerKind::Ugi, &["ugi"], &["depth", "movetime", "nodes", "timeout", UGI_OPTION, "name"]),
    #[cfg(feature = "programs")]
    (PlayerKind::Agent, &["agent", "cmpt355"], &["timeout", "name"]),
    #[cfg(feature = "programs")]
    (
        PlayerKind::Python,
        &["py", "python"],
        &["depth", "class", "args", "stones", "python", "memory", "seed", "timeout", "name"],
    ),
];

impl PlayerKind {
    pub(super) fn named(word: &str) -> Option<Self> {
        let found =
            KINDS.iter().find(|(_, names, _)| names.iter().any(|name| name.eq_ignore_ascii_case(word)));
        found.map(|&(kind, ..)| kind).or(Level::named(word).map(|_| Self::Engine))
    }

    pub(super) fn all_names() -> String {
        KINDS.iter().map(|(_, names, _)| names[0]).collect::<Vec<_>>().join(", ") + ", easy, medium, hard"
    }

    pub(super) fn keys(self) -> &'static [&'static str] {
        KINDS.iter().find(|(kind, ..)| *kind == self).expect("every kind is listed").2
    }

    pub(super) fn takes(self, key: &str) -> bool {
        self.keys().contains(&if key.starts_with("option.") { UGI_OPTION } else { key })
    }

    /// Whether it runs in a process of its own, which is what a timeout is for.
    pub(super) fn is_outside(self) -> bool {
        self.takes("timeout")
    }
}

/// The word for the kind of player in `text`, and the rest.
pub(super) fn split_kind(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once([':', ',']).unwrap_or((text, ""));
    // A file may be called `a,b.py` or `D:\team.py`, and a command may end in a file's name.
    #[cfg(feature = "programs")]
    if [".py", ".ipynb", ".zip", "/", "\\"].iter().any(|end| text.to_lowercase().ends_with(end))
        && PlayerKind::named(word).is_none_or(|kind| !kind.is_outside() && !rest.contains('='))
    {
        return ("py", text);
    }
    (word, rest)
}
