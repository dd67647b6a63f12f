//! Which of many edges is the nearest, in each direction of a quarter turn.
//!
//! Directions are (1, `slope`). One over the x at which a direction meets a straight edge, its *nearness*, is linear in
//! the slope, so the nearest edges are the upper envelope of some line segments. Halves are merged, as in a merge sort.

/// The directions that an edge covers, and its nearness at the first and the last of them.
#[derive(Clone, Copy)]
pub struct Span {
    pub slopes: [f64; 2],
    pub nearness: [f64; 2],
    pub edge: usize,
}

impl Span {
    pub fn nearness_at(&self, slope: f64) -> f64 {
        let ([from, to], [first, last]) = (self.slopes, self.nearness);
        if slope == to { last } else { first + (last - first) * ((slope - from) / (to - from)) }
    }
}

/// The directions over which one span is the nearest.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub from: f64,
    pub to: f64,
    pub span: &'a Span,
}

/// The pieces of the envelope, in the order of slope. Of equally near spans, the earlier wins.
pub fn envelope(spans: &[Span]) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    append_envelope(spans, &mut pieces, &mut Vec::new());
    pieces
}

fn append_envelope<'a>(spans: &'a [Span], pieces: &mut Vec<Piece<'a>>, merged: &mut Vec<Piece<'a>>) {
    if spans.len() <= 1 {
        return pieces.extend(spans.iter().map(|span| Piece { from: span.slopes[0], to: span.slopes[1], span }));
    }
    let (first, second) = spans.split_at(spans.len() / 2);
    let start = pieces.len();
    append_envelope(first, pieces, merged);
    let middle = pieces.len();
    append_envelope(second, pieces, merged);
    merge(&pieces[start..middle], &pieces[middle..], merged);
    pieces.truncate(start);
    pieces.append(merged);
}

fn merge<'a, 's>(mut first: &'s [Piece<'a>], mut second: &'s [Piece<'a>], merged: &mut Vec<Piece<'a>>) {
    let mut from = f64::NEG_INFINITY;
    while !first.is_empty() || !second.is_empty() {
        // What each side shows just after `from`, and until when.
        let [(a, a_until), (b, b_until)] = [first, second].map(|side| match side.first() {
            Some(piece) if piece.from <= from => (Some(piece.span), piece.to),
            Some(piece) => (None, piece.from),
            None => (None, f64::INFINITY),
        });
        let to = if a_until < b_until { a_until } else { b_until };
        match (a, b) {
            (Some(a), Some(b)) => {
                let [start, end] = [from, to].map(|slope| a.nearness_at(slope) - b.nearness_at(slope));
                if start >= 0.0 && end >= 0.0 {
                    extend(merged, from, to, a);
                } else if start <= 0.0 && end <= 0.0 {
                    extend(merged, from, to, b);
                } else {
                    let crossing = from + (to - from) * (start / (start - end));
                    let crossing = if crossing < to { crossing } else { to };
                    let (early, late) = if start > 0.0 { (a, b) } else { (b, a) };
                    extend(merged, from, crossing, early);
                    extend(merged, crossing, to, late);
                }
            }
            (Some(only), None) | (None, Some(only)) => extend(merged, from, to, only),
            (None, None) => {}
        }
        from = to;
        for side in [&mut first, &mut second] {
            if side.first().is_some_and(|piece| piece.to <= from) {
                *side = &side[1..];
            }
        }
    }
}

fn extend<'a>(pieces: &mut Vec<Piece<'a>>, from: f64, to: f64, span: &'a Span) {
    match pieces.last_mut() {
        Some(last) if std::ptr::eq(last.span, span) && last.to == from => last.to = to,
        _ if from < to => pieces.push(Piece { from, to, span }),
        _ => {}
    }
}
