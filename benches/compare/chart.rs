//! An SVG bar chart of the headline results.

use crate::Result;
use crate::listers::Lister::{self, *};
use crate::table::{Row, Table};

#[rustfmt::skip]
const CHARTED: [Lister; 10] = [Lsr, Gnu, Uutils, Eza, Lsd, Tree, Fd, Find, Du, Dust];

// The panel has its own background, because a picture cannot learn the theme of the page around it.
const BACKGROUND: &str = "#161b22";
const TEXT: &str = "#e6edf3";
const MUTED_TEXT: &str = "#9da7b1";
const LSR_BAR: &str = "#3fb950";
const PEER_BAR: &str = "#6e7681";

const COLUMNS: usize = 2;
const MARGIN: usize = 24;
const PANEL_WIDTH: usize = 400;
const PANEL_GAP: usize = 18;
const LINE_HEIGHT: usize = 22;
const BAR_LEFT: usize = 60;
const BAR_HEIGHT: usize = 14;
const LONGEST_BAR: f64 = 250.0;

pub fn draw(tables: &[Table]) -> Result<String> {
    let headlines: Vec<_> = tables
        .iter()
        .flat_map(Table::rows)
        .filter_map(|row| Some((row.headline?, row)))
        .collect();
    if headlines.is_empty() {
        return Err("no chart: none of the groups that ran has a headline result".into());
    }

    let mut panels = String::new();
    let mut top = MARGIN;
    for shelf in headlines.chunks(COLUMNS) {
        for (column, (title, row)) in shelf.iter().enumerate() {
            let left = MARGIN + column * PANEL_WIDTH;
            panels += &format!(
                "<g transform='translate({left} {top})'>\n{}</g>\n",
                panel(title, row)
            );
        }
        let most_bars = shelf
            .iter()
            .map(|(_, row)| bars(row).len())
            .max()
            .unwrap_or(0);
        top += (1 + most_bars) * LINE_HEIGHT + PANEL_GAP;
    }

    let width = 2 * MARGIN + COLUMNS * PANEL_WIDTH;
    let height = top + MARGIN;
    Ok(format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
         viewBox='0 0 {width} {height}' font-family='Helvetica, Arial, sans-serif' font-size='13' fill='{TEXT}'>\n\
         <title>Time taken by lsr and by other listers</title>\n\
         <rect width='{width}' height='{height}' rx='8' fill='{BACKGROUND}'/>\n\
         {panels}\
         <text x='{MARGIN}' y='{top}' dy='4' fill='{MUTED_TEXT}'>\
         Median wall time: shorter is better. Each panel has its own scale.</text>\n\
         </svg>\n"
    ))
}

fn bars(row: &Row) -> Vec<(Lister, f64)> {
    let mut bars: Vec<_> = CHARTED
        .iter()
        .filter_map(|&lister| Some((lister, row.value(lister)?)))
        .collect();
    bars.sort_by(|a, b| a.1.total_cmp(&b.1));
    bars
}

fn panel(title: &str, row: &Row) -> String {
    let bars = bars(row);
    let slowest = bars.last().map_or(1.0, |&(_, value)| value);
    let mut svg = format!("<text y='12' font-size='14' font-weight='bold'>{title}</text>\n");
    for (index, (lister, value)) in bars.into_iter().enumerate() {
        let (bar_colour, text_colour) = if lister.is_lsr() {
            (LSR_BAR, TEXT)
        } else {
            (PEER_BAR, MUTED_TEXT)
        };
        let name = lister.name();
        let figure = row.unit.format(value);
        let top = (index + 1) * LINE_HEIGHT;
        let length = (value / slowest * LONGEST_BAR).max(1.0);
        svg += &format!(
            "<g transform='translate(0 {top})' fill='{text_colour}'><text y='12'>{name}</text>\
             <rect x='{BAR_LEFT}' width='{length:.1}' height='{BAR_HEIGHT}' rx='2' fill='{bar_colour}'/>\
             <text x='{BAR_LEFT}' dx='{:.1}' y='12'>{figure}</text></g>\n",
            length + 6.0
        );
    }
    svg
}
