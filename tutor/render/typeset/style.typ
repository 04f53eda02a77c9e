// How a PDF looks. `tints`, `devanagari`, `compact` and `slides` are set before it.
// It imports nothing and reads no file.
#let quiet = luma(85)
#let letters = if slides { 16pt } else if compact { 8pt } else { 10pt }
#let faces = (
  ..devanagari.map(name => (name: name, covers: regex("[\u{900}-\u{97f}\u{200c}\u{200d}]"))),
  "New Computer Modern", "Libertinus Serif", "New Computer Modern Math",
)

#let pages(title, body) = {
  // Without a date, the same problem gives the same bytes.
  set document(title: title, date: none)
  set text(font: faces, size: letters, lang: "en", region: "gb")
  set page(
    if slides { "presentation-16-9" } else { "a4" },
    margin: if compact or slides { (bottom: 14mm, rest: 11mm) } else { (top: 15mm, rest: 18mm) },
    columns: if compact { 2 } else { 1 },
    footer: context align(center, text(0.85em, quiet, {
      [Page #counter(page).display() of #counter(page).final().first()]
    })),
  )
  set par(leading: 0.6em, spacing: if compact { 0.7em } else { 1em })
  set math.vec(delim: "[", align: right)
  show math.equation: set text(weight: 400)
  show heading.where(level: 1): set text(1.15em)
  show heading.where(level: 1): set block(below: 1em)
  show heading.where(level: 2): it => block(
    width: 100%, sticky: true, above: 1.2em, below: 0.7em,
    inset: (bottom: 0.45em), stroke: (bottom: 0.4pt + quiet), it.body,
  )
  show heading.where(level: 3): set block(above: 1.4em, below: 0.9em)
  body
}

#let tint(number, body) = text(tints.at(number), body)
#let typed = text.with(font: "DejaVu Sans Mono", size: 0.85em)
#let note = text.with(fill: quiet, style: "italic")
#let tie = block.with(inset: (left: 0.7em, y: 0.3em), stroke: (left: 2pt + tints.at(5)))
#let inset(depth, body) = pad(left: 1.4em * depth, body)
#let signed(sign, body) = pad(left: 1.4em, box(width: 0pt, move(dx: -1.4em, sign)) + body)
#let sketch(body) = block(breakable: false, {
  set par(leading: 0.4em)
  text(font: "DejaVu Sans Mono", size: 0.8em, body)
})
#let verdict(title, body) = layout(size => {
  let boxed = block.with(width: 100%, inset: 0.9em, stroke: 1pt)
  let body = block(sticky: true, text(1.2em, strong(title))) + body
  v(0.2em)
  boxed(breakable: measure(boxed(body), width: size.width).height > size.height / 3, body)
})

// Papers
#let worth(marks) = [ ] + box() + h(1fr) + sym.wj + box(inset: (left: 1em), strong(marks))
#let room(count) = for _ in range(count) {
  let stroke = (bottom: 0.4pt + luma(170))
  block(width: 100%, height: 8mm, spacing: 0pt, breakable: false, stroke: stroke)
} + v(1.2em)
#let blanks(..labels) = block(breakable: false, below: 1.6em, for label in labels.pos() {
  v(0.9em)
  block(label + h(0.6em) + box(width: 1fr, stroke: (bottom: 0.5pt)))
})

// Formulas
#let gap = h(0.26em)
#let tight = math.class.with("normal")
#let times(sign) = h(0.12em) + tight(sign) + h(0.12em)
#let tall(body) = tight(math.lr(body))
#let high = text.with(top-edge: "bounds", bottom-edge: "bounds")
#let word(body) = text(font: faces, body)
// Shrinks what would be wider than the line, and leaves the rest alone.
#let fit(body) = box(layout(size => {
  let (wide, room) = (measure(body).width, size.width - 1.5em.to-absolute())
  if wide > room { scale(room / wide * 100%, reflow: true, box(width: wide, body)) } else { body }
}))
// A link of a chain stays whole if a line can hold it.
#let chain(hang, links) = layout(size => par(hanging-indent: hang, {
  for link in links {
    let room = size.width - hang.to-absolute()
    if measure(link).width <= room { box(link) } else { link }
  }
}))
#let hanging(..links) = chain(1.5em, links.pos())
#let named(name, ..links) = context chain(measure(name).width, (name, ..links.pos()))
#let displayed(left, body) = block(inset: (left: left), spacing: 0.9em, body)
// Boxes, unlike the cells of a grid, stand on one baseline.
#let in-line(widths, row) = block(spacing: 0.9em, {
  for (width, cell) in widths.zip(row) { box(width: width, cell) }
})
#let aligned(count, ..cells) = pad(left: 1em, layout(size => {
  let rows = cells.pos().chunks(count)
  let widths = range(count - 1).map(n => {
    let widest = calc.max(..rows.map(row => measure(row.at(n)).width))
    calc.min(widest + 1.2em.to-absolute(), 0.85 * size.width)
  })
  let last = calc.max(size.width - widths.sum(default: 0pt) - 0.1pt, 0.14 * size.width)
  for row in rows { in-line((..widths, last), row) }
}))
#let entries(count, ..cells) = for row in cells.pos().chunks(count) {
  in-line((7.5em,) + (1fr,) * (count - 1), row)
}

// Tables
#let pick(body) = strong(body) + box(width: 0pt, height: 0.6em, place(context {
  polygon(fill: text.fill, (0.15em, 0.3em), (0.55em, 0.05em), (0.55em, 0.55em))
}))
#let smallest(body) = box(outset: 0.25em, stroke: 0.5pt, strong(body))
#let head(first, ..rest) = table.cell((strong(first), ..rest.pos()).join(linebreak()))
#let over(count, title) = table.cell(colspan: count, align: center, if title != [] {
  strong(title)
  place(bottom, dy: 0.25em, line(length: 100%, stroke: 0.3pt))
})
#let ruled(columns, sides, heads, long: false, wide: false, ..cells) = {
  let made = table(
    columns: columns, align: sides, stroke: none, inset: (x: 0.7em, y: 0.3em),
    table.hline(stroke: 0.8pt),
    ..if heads != () { (table.header(..heads, table.hline(stroke: 0.4pt)),) },
    ..cells,
    table.hline(stroke: 0.8pt),
  )
  // Smaller letters, unlike scaling, let a table go on over the page. Measuring is slow.
  block(breakable: long, if wide {
    layout(size => text(calc.min(1, 0.99 * size.width / measure(made).width) * 1em, made))
  } else { made })
}

// Figures and slides
#let picture(svg, caption) = block(breakable: false, layout(size => {
  let drawn = image.with(bytes(svg), format: "svg", alt: caption)
  let (width, height) = measure(drawn())
  let tallest = page.height - 40mm - 4 * letters
  let zoom = calc.min(letters / 12pt, size.width / width, tallest / height)
  note(caption)
  block(above: 0.6em, drawn(width: zoom * width))
}))
#let beside(share, left, figure) = block(breakable: slides, {
  grid(columns: (1fr, share), column-gutter: 0.8em, left, figure)
})
// A little too much for one slide is made smaller. Much more goes on to the next.
#let slide(body) = pagebreak(weak: true) + layout(size => {
  let whole = block(width: size.width, body)
  let zoom = size.height / measure(whole).height
  if 0.7 < zoom and zoom < 1 { scale(zoom * 99%, reflow: true, whole) } else { body }
})
