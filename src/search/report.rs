//! The object of a search.

use serde::Serialize;

use super::{Line, SearchReport, Trace};
use crate::notation::serde::{MoveName, object};
use crate::notation::{Notation, Report};

/// It holds itself, and so needs a name.
#[derive(Serialize)]
struct TraceObject {
    r#move: Option<MoveName>,
    alpha: Option<i32>,
    beta: Option<i32>,
    score: i32,
    cutoff: Option<usize>,
    children: Vec<TraceObject>,
}

impl Report for SearchReport {
    fn report(&self, notation: &Notation) -> impl Serialize {
        let (result, stats) = (self.result(), self.result().stats());
        let line = |line: &Line| object! { score: line.score(), moves: notation.names(line.moves()) };
        object! {
            best: result.best_move().map(|mv| notation.name(mv)),
            best_path: result.best_move().map(|mv| notation.path(mv)),
            #[flatten] ties: self.ties().map(|ties| object! { best_moves: notation.names(ties) }),
            score: result.score(),
            depth: result.depth(),
            nodes: stats.nodes(),
            evaluations: stats.evaluations(),
            cutoffs: stats.cutoffs(),
            branching_factor: stats.branching_factor(),
            seconds: self.elapsed().as_secs_f64(),
            lines: Vec::from_iter(self.lines().iter().map(line)),
            #[flatten] tree: self.tree().map(|tree| object! { trace: trace_object(tree, notation) }),
        }
    }
}

fn trace_object(node: &Trace, notation: &Notation) -> TraceObject {
    TraceObject {
        r#move: node.last_move().map(|mv| notation.name(mv)),
        alpha: node.window().0,
        beta: node.window().1,
        score: node.score(),
        cutoff: node.cutoff(),
        children: node.children().iter().map(|child| trace_object(child, notation)).collect(),
    }
}
