//! Files that have been saved for other programs.

use super::answer::moves_data;
use super::reply::Reply;
use super::storage::saved;
use super::words::{counted, counted_moves};
use super::{graph_picture, learning, sequence, sheet, two_way};
use crate::message::{Export, Pictured, Rows};
use crate::store::export::Labels;

pub(super) fn export(Export { file, count, rows }: &Export) -> Reply {
    let noun = match rows {
        Rows::Games => "game",
        Rows::Players => "player",
        Rows::Pairs => "pair",
        Rows::Mistakes => "mistake",
        Rows::LegalMoves(_) | Rows::PlayedMoves => "move",
    };
    let reply = saved(&counted(count, noun), file);
    let Rows::LegalMoves(list) = rows else { return reply };
    let cut = say!("Those are only the first, of {}.", counted_moves(list.total, "move"));
    reply + cut.when(u128::from(*count) < list.total) + moves_data(list)
}

/// The title, the description and the names of the axes for an exported picture.
pub fn plot_labels(pictured: Pictured) -> Labels {
    match pictured {
        Pictured::Sequence(values) => sequence::labels(values),
        Pictured::Table(table) => two_way::labels(table),
        Pictured::Graph(picture) => graph_picture::labels(picture),
        Pictured::Curve(report) => learning::labels(report),
        Pictured::Sheet { name, sheet, picture } => sheet::labels(name, sheet, picture),
    }
}
