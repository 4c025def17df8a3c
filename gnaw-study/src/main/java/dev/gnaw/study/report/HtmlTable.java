package dev.gnaw.study.report;

import dev.gnaw.audit.Estimate;
import dev.gnaw.study.summary.Effect;
import dev.gnaw.study.summary.TextFormat;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** A table as the page draws it. The first cell of a row names the row. */
record HtmlTable(String caption, List<Cell> header, List<List<Cell>> rows) {
    /**
     * A cell's text, with a lesser detail after it.
     *
     * @param heat how strongly it is tinted, from 0 to 1
     * @param ids the node ids in the text, in order, which must not break over lines
     */
    record Cell(String text, String detail, boolean numeric, double heat, Optional<Bar> bar, List<String> ids) {
        static final Cell NONE = number("–");

        static Cell text(String text) {
            return new Cell(text, "", false, 0, Optional.empty(), List.of());
        }

        static Cell id(String id) {
            return text(id).naming(List.of(id));
        }

        static Cell number(String text) {
            return new Cell(text, "", true, 0, Optional.empty(), List.of());
        }

        /** A share, in percent. */
        static Cell of(Estimate share) {
            return number(TextFormat.decimal(100 * share.mean(), 1))
                    .with(share.hasInterval() ? "± " + TextFormat.decimal(100 * Math.min(1, share.margin()), 1) : "");
        }

        /** Tinted fully where 25 points of accuracy, or all targets, were lost. */
        static Cell of(Effect effect) {
            return of(effect.score()).tinted(effect.targeted() ? effect.harm() : effect.harm() / 0.25);
        }

        Cell with(String lesser) {
            return new Cell(text, lesser, numeric, heat, bar, ids);
        }

        Cell with(Bar drawn) {
            return new Cell(text, detail, numeric, heat, Optional.of(drawn), ids);
        }

        Cell naming(List<String> named) {
            return new Cell(text, detail, numeric, heat, bar, named);
        }

        /** Returns the text in pieces, of which every second one is an id. */
        List<String> pieces() {
            List<String> pieces = new ArrayList<>();
            int from = 0;
            for (String id : ids) {
                int at = text.indexOf(id, from);
                pieces.addAll(List.of(text.substring(from, at), id));
                from = at + id.length();
            }
            pieces.add(text.substring(from));
            return pieces;
        }

        Cell tinted(double strength) {
            return new Cell(text, detail, numeric, Math.max(0, Math.min(1, strength)), bar, ids);
        }

        @Nullable
        String style() {
            return heat > 0 ? "--heat:" + TextFormat.decimal(heat, 2) : null;
        }
    }

    /** A small drawing in a cell: stretches of a scale from 0 to 1, each with a class in the style sheet. */
    record Bar(List<Stretch> stretches) {
        /** The scale on which the least of the values is 0 and the greatest is 1. */
        static DoubleUnaryOperator scaleOver(DoubleStream values) {
            DoubleSummaryStatistics range = values.summaryStatistics();
            return value -> (value - range.getMin()) / Math.max(1e-9, range.getMax() - range.getMin());
        }
    }

    /** One stretch of a {@link Bar}. */
    record Stretch(String kind, double from, double to) {
        static Stretch on(DoubleUnaryOperator scale, String kind, double from, double to) {
            return new Stretch(kind, scale.applyAsDouble(from), scale.applyAsDouble(to));
        }

        String style() {
            return "left:" + TextFormat.percent(from) + ";width:" + TextFormat.percent(Math.max(0, to - from));
        }
    }
}
