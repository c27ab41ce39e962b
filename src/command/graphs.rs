//! `neighbours`, and `show` to a file.

use super::look::select_part;
use crate::app::{App, CommandResult};
use crate::english::Arguments;
use crate::game::{GraphMoveError, Move, Part, Position};
use crate::message::{Answer, GraphPicture, Look, Message, Pictured, Refusal, Snapshot};
use crate::store::export::{
    ExportFormat, MAX_DRAWN_EDGES, MAX_DRAWN_VERTICES, MarkedGraph, draw_graphs,
};

pub fn neighbours(now: &Snapshot, arguments: &Arguments) -> Result<Message, Refusal> {
    let graph = |part| Part::appearance(part).graph();
    let found =
        select_part(now.position(), arguments, graph, Refusal::NoGraph, ("neighbours", "1"))?;
    let part = found.contents;
    let find = |label: &str| {
        let missing = GraphMoveError::NoVertex(label.into()).into();
        part.origin().find(label).ok_or(Refusal::OutOfRange(missing, found.example))
    };
    let vertex = arguments.word().map(find).transpose()?;
    Ok(Look::Neighbours(part.clone(), vertex).into())
}

/// Draws each graph of the position, with the winning moves marked.
pub fn export(app: &mut App, position: Position, path: &str) -> CommandResult {
    let mut graphs = Vec::new();
    for (index, part) in position.parts().iter().enumerate() {
        if let Some(part) = part.appearance().graph() {
            let sketch = part
                .sketch(MAX_DRAWN_VERTICES, MAX_DRAWN_EDGES)
                .ok_or(Refusal::GraphTooLargeToDraw)?;
            graphs.push((index, part, sketch));
        }
    }
    if graphs.is_empty() || !matches!(ExportFormat::of(&app.path(path)), Ok(ExportFormat::Svg)) {
        return Err(Refusal::OnlyGraphsAsSvg);
    }
    let file = app.export(path)?;
    let winning = app.solver.winning_moves(&position)?.into_iter().map(Move::described);
    let picture =
        GraphPicture { winning: winning.collect::<Result<_, _>>()?, position: position.clone() };
    let mark = |(index, part, sketch)| {
        let own = picture.winning.iter().filter(|chosen| chosen.part() == index);
        MarkedGraph {
            part,
            sketch,
            marked: own.filter_map(|it| it.step().graph_target()).collect(),
        }
    };
    let graphs: Vec<_> = graphs.into_iter().map(mark).collect();
    let file =
        file.write_picture(&draw_graphs(&graphs, &(app.plot_labels)(Pictured::Graph(&picture))))?;
    if !picture.winning.is_empty() {
        app.note_help_with(&position);
    }
    app.reply(Answer::GraphExported(picture, file))
}
