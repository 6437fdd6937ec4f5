//! Horizontal bar charts as SVG.

const WIDTH: usize = 680;
const LABELS: usize = 170;
const LONGEST_BAR: f64 = 440.0;
const LINE: usize = 24;

pub struct Panel {
    pub title: String,
    pub bars: Vec<(String, f64)>,
}

pub fn draw(panels: &[Panel]) -> String {
    let (mut shapes, mut y) = (String::new(), 0);
    for Panel { title, bars } in panels {
        y += LINE + 8;
        shapes += &format!("<text x='12' y='{y}' font-weight='bold'>{title}</text>\n");
        let greatest = bars.iter().map(|&(_, value)| value).fold(0.0, f64::max);
        for (name, value) in bars {
            y += LINE;
            let length = (LONGEST_BAR * value / greatest).max(1.0) as usize;
            let is_ours = name.starts_with("konane") || name.starts_with(char::is_numeric);
            let (fill, top, after) =
                (if is_ours { "#1f6f8b" } else { "#a8a29e" }, y - 14, LABELS + length + 6);
            shapes += &format!(
                "<text x='{}' y='{y}' text-anchor='end'>{name}</text>\
                 <rect x='{LABELS}' y='{top}' width='{length}' height='18' fill='{fill}'/>\
                 <text x='{after}' y='{y}'>{value:.0}</text>\n",
                LABELS - 8
            );
        }
    }
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{}' font-family='sans-serif' font-size='13'>\n\
         <rect width='100%' height='100%' fill='white'/>\n{shapes}</svg>\n",
        y + LINE
    )
}
