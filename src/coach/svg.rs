//! The course of a game, as a picture.

use super::rating::Verdict;
use super::review::Review;
use crate::Side;
use crate::notation::Notation;

const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 300.0;
/// The edges of the plot.
const LEFT: f64 = 52.0;
const RIGHT: f64 = WIDTH - 20.0;
const TOP: f64 = 40.0;
const BOTTOM: f64 = HEIGHT - 60.0;
/// The least distance between the numbers of two moves.
const NUMBER_GAP: f64 = 28.0;
/// The colour and the radius of each error's dot, so that they differ without colour too.
const DOTS: [(Verdict, &str, f64); 3] = [
    (Verdict::Inaccuracy, "#56b4e9", 3.5),
    (Verdict::Mistake, "#e69f00", 4.5),
    (Verdict::Blunder, "#d7301f", 6.0),
];

impl Review {
    /// Black's winning chance through the game, as an SVG document. Each error is a dot, which shows its
    /// [comment](Self::comment) under the pointer.
    pub fn svg(&self, notation: Notation) -> String {
        let [black, white] = Side::BOTH.map(|side| self.name_side(side));
        let title = escape(&format!("The winning chance of {black} against {white}"));
        let points: String = (0..self.outlooks().len())
            .map(|plies| format!(" {:.1},{:.1}", self.x(plies), self.y(plies)))
            .collect();
        let (width, height, middle) = (RIGHT - LEFT, BOTTOM - TOP, f64::midpoint(TOP, BOTTOM));
        let mut parts = vec![
            format!(
                r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" height="{HEIGHT}" role="img" font-family="sans-serif" font-size="12" fill="#333">"##
            ),
            format!("<title>{title}</title>"),
            format!(r##"<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>"##),
            text(LEFT, TOP - 16.0, "start", &title),
            format!(r##"<rect x="{LEFT}" y="{TOP}" width="{width}" height="{height}" fill="#f1ead9"/>"##),
            format!(
                r##"<polygon points="{LEFT},{BOTTOM}{points} {:.1},{BOTTOM}" fill="#3b3735"/>"##,
                self.x(self.moves().len())
            ),
            format!(r##"<path d="M{LEFT} {middle}H{RIGHT}" stroke="#999" stroke-dasharray="2 4"/>"##),
        ];
        let labels = [(TOP, "100%"), (middle, "50%"), (BOTTOM, "0%")];
        parts.extend(labels.map(|(y, label)| text(LEFT - 8.0, y + 4.0, "end", label)));
        parts.extend(self.axis());
        parts.extend(self.errors(notation));
        parts.extend(legend());
        parts.join("\n") + "\n</svg>\n"
    }

    fn x(&self, plies: usize) -> f64 {
        LEFT + (RIGHT - LEFT) * plies as f64 / self.moves().len().max(1) as f64
    }

    fn y(&self, plies: usize) -> f64 {
        BOTTOM - (BOTTOM - TOP) * self.outlooks()[plies].chance(Side::Black)
    }

    fn axis(&self) -> Vec<String> {
        let (mut parts, mut last) = (vec![text(LEFT - 8.0, BOTTOM + 22.0, "end", "Move")], 0.0);
        for ply in self.numbered_plies() {
            let x = self.x(ply + 1);
            if x - last >= NUMBER_GAP {
                parts.push(text(x, BOTTOM + 22.0, "middle", &self.move_number(ply).to_string()));
                last = x;
            }
        }
        parts
    }

    fn errors(&self, notation: Notation) -> Vec<String> {
        let mut parts = Vec::from_iter(self.turning_point().map(|ply| rule(self.x(ply + 1), TOP, BOTTOM)));
        for (ply, rated) in self.moves().iter().enumerate() {
            if let Some(&style) = DOTS.iter().find(|(verdict, ..)| *verdict == rated.verdict()) {
                parts.push(dot(
                    self.x(ply + 1),
                    self.y(ply + 1),
                    style,
                    &escape(&self.comment(ply, notation)),
                ));
            }
        }
        parts
    }
}

fn legend() -> Vec<String> {
    let (mut parts, mut x, y) = (Vec::new(), LEFT + 6.0, HEIGHT - 16.0);
    for style in DOTS {
        let name = style.0.to_string();
        parts.extend([dot(x, y, style, &name), text(x + 12.0, y + 4.0, "start", &name)]);
        x += 110.0;
    }
    parts.extend([rule(x, y - 8.0, y + 8.0), text(x + 12.0, y + 4.0, "start", "turning point")]);
    parts
}

fn text(x: f64, y: f64, anchor: &str, markup: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{markup}</text>"#)
}

fn dot(x: f64, y: f64, (_, colour, radius): (Verdict, &str, f64), markup: &str) -> String {
    format!(
        r##"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{colour}" stroke="#fff"><title>{markup}</title></circle>"##
    )
}

/// The mark of the turning point.
fn rule(x: f64, top: f64, bottom: f64) -> String {
    format!(
        r##"<path d="M{x:.1} {top}V{bottom}" stroke="#d7301f" stroke-width="2" stroke-dasharray="5 3"/>"##
    )
}

/// A record's names hold no control characters, which leaves two more that XML forbids.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
