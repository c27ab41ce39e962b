//! A picture of each graph in a position, with some moves marked.

use std::fmt::Write;

use super::plot::{Labels, escape};
use crate::game::{FIRST_VERTEX, GraphGame, GraphPart, GraphSketch, GraphTarget, VERTEX_RADIUS};

/// The largest graph that is drawn.
pub const MAX_DRAWN_VERTICES: usize = 400;
pub const MAX_DRAWN_EDGES: usize = 10_000;

/// The room for the title, and the most that one graph may take of the 800 units across.
const TOP: f32 = 60.0;
const ROOM: f32 = 780.0;
const INK: &str = "#333";
/// Those who cannot tell this colour can tell the width.
const MARKED: &str = r##"class="winning" stroke="#c75000" stroke-width="6""##;

pub struct MarkedGraph<'a> {
    pub part: &'a GraphPart,
    pub sketch: GraphSketch,
    pub marked: Vec<GraphTarget>,
}

fn draw(svg: &mut String, MarkedGraph { part, sketch, marked }: &MarkedGraph) -> std::fmt::Result {
    let origin = part.origin();
    let pen = |target| if marked.contains(&target) { MARKED } else { "" };
    writeln!(svg, r#"<g fill="none" stroke="{INK}" stroke-width="2">"#)?;
    for stroke in sketch.strokes.iter().filter(|stroke| !stroke.is_gone) {
        writeln!(svg, r#"<path d="{}" {}/>"#, stroke.path, pen(GraphTarget::Edge(stroke.edge)))?;
    }
    if part.game() == GraphGame::Hackenbush {
        let [x, y] = sketch.places[FIRST_VERTEX as usize];
        writeln!(
            svg,
            r#"<path d="M{:.0} {:.0}h64m-54 7h44m-34 7h24"/>"#,
            x - 32.0,
            y + VERTEX_RADIUS
        )?;
    }
    for vertex in part.graph().vertices() {
        let ([x, y], pen) = (sketch.places[vertex as usize], pen(GraphTarget::Vertex(vertex)));
        let fill = if part.token() == Some(vertex) { INK } else { "#fff" };
        writeln!(
            svg,
            r#"<circle cx="{x:.0}" cy="{y:.0}" r="{VERTEX_RADIUS}" fill="{fill}" {pen}/>"#
        )?;
    }
    writeln!(svg, "</g>")?;
    for vertex in part.graph().vertices() {
        let ([x, y], label) = (sketch.places[vertex as usize], origin.label(vertex));
        // A long name stands above its circle, clear of the edges behind it.
        let (y, look) = match label.chars().count() {
            4.. => (
                y - VERTEX_RADIUS - 7.0,
                r##" stroke="#fff" stroke-width="4" paint-order="stroke""##,
            ),
            _ if part.token() == Some(vertex) => (y + 5.0, r##" fill="#fff""##),
            _ => (y + 5.0, ""),
        };
        writeln!(svg, r#"<text x="{x:.0}" y="{y:.0}"{look}>{}</text>"#, escape(&label))?;
    }
    Ok(())
}

/// One under another. It is the whole picture but for its closing tag.
pub fn draw_graphs(graphs: &[MarkedGraph], labels: &Labels) -> String {
    let (mut svg, mut top) = (String::new(), TOP);
    for graph in graphs {
        let [width, height] = graph.sketch.size;
        let scale = (ROOM / width).min(1.0);
        svg += &format!(
            "<g transform=\"translate({:.0} {top:.0}) scale({scale:.3})\">\n",
            400.0 - width * scale / 2.0
        );
        // Writing to memory cannot fail.
        let _ = draw(&mut svg, graph);
        svg += "</g>\n";
        top += height * scale;
    }
    labels.frame(top as u64) + svg.as_str()
}
