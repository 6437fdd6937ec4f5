//! The player that keeps every published win.

use konane::coach::Coach;
use konane::play::{BookPlayer, FirstMovePlayer, Player, RandomPlayer, Referee, Turn};
use konane::solve::Solver;
use konane::{Board, Position, Rng, Rules, Side, Symmetry, Watch};

use crate::program::{notes, text};

const UNPROVED: &str = "found no proved win, and played as the engine";

fn start(size: &str, rules: Rules) -> Position {
    Position::new(size.parse().unwrap(), rules).unwrap()
}

/// A position of 7x8 with White to move, for which the book has no move but says that White wins.
fn below_the_book(rng: &mut Rng) -> Position {
    let (mut position, mut player) = (start("7x8", Rules::Standard), BookPlayer::perfect(FirstMovePlayer));
    loop {
        position.play(*rng.choose(&position.legal_moves()).unwrap()).unwrap();
        let mv = player.choose_move(&Turn::new(&position)).unwrap().unwrap();
        if player.stats().nodes() > 0 {
            return position;
        }
        position.play(mv).unwrap();
    }
}

#[test]
fn it_wins_each_proved_board_with_no_help_from_its_engine() {
    let boards = [
        (start("8", Rules::Standard), Side::White),
        (start("8", Rules::Pomona), Side::White),
        (Symmetry::Transpose.map_position(&start("8", Rules::Centre)), Side::White),
        (start("8", Rules::Northwestern), Side::White),
        (start("8", Rules::Any), Side::White),
        (start("8", Rules::Free), Side::White),
        (start("7", Rules::Standard), Side::Black),
        (start("7x8", Rules::Standard), Side::White),
        (start("8x7", Rules::Standard), Side::White),
        (start("6", Rules::Standard), Side::White),
    ];
    for (seed, (start, winner)) in (1..).zip(boards) {
        let mut players: [&mut dyn Player; 2] =
            [&mut BookPlayer::perfect(FirstMovePlayer), &mut RandomPlayer::new(seed)];
        players.rotate_left(winner as usize);
        let [black, white] = players;
        let game = Referee::new().play(&start, black, white);
        assert_eq!((game.winner(), &game.player(winner).notes[..]), (winner, &[][..]), "{start}");
    }
}

#[test]
fn below_the_book_a_new_player_and_a_hint_keep_the_win() {
    let position = below_the_book(&mut Rng::new(2));
    let mut coach = Coach::new().unwrap();
    coach.set_nodes(1);
    let (hint, mut player) = (coach.hint(&position), BookPlayer::perfect(FirstMovePlayer));
    assert_eq!(hint.outlook().winner(), Some(Side::White));
    let solver = Solver::new();
    for mv in [hint.best_move(), player.choose_move(&Turn::new(&position)).unwrap()] {
        assert_eq!(solver.solve(&position.after(mv.unwrap()).unwrap()).unwrap().winner(), Some(Side::White));
    }

    let (stopped, mut player) = (Watch::new(), BookPlayer::perfect(FirstMovePlayer));
    stopped.stop();
    assert!(player.choose_move(&Turn::new(&position).with_watch(&stopped)).unwrap().is_some());
    assert_eq!(player.notes(), [UNPROVED]);
}

#[test]
fn outside_a_proof_it_says_so_once() {
    let game = notes(&["play", "perfect:nodes=50", "R", "--size", "9"]);
    assert_eq!(game.matches(&format!("x {UNPROVED}")).count(), 1, "{game}");
    let report = text(&["match", "perfect:nodes=50", "D", "--size", "9", "--games", "2"]);
    assert!(report.contains(UNPROVED), "{report}");
    assert!(!notes(&["play", "perfect", "R", "--size", "5", "--rules", "standard"]).contains(UNPROVED));
}
