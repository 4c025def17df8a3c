package dev.gnaw.study.report;

import dev.gnaw.audit.Estimate;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/** A line chart, which the page's script draws from {@link #json}. */
record Chart(String title, String xLabel, String yLabel, List<Line> lines) {
    /** Okabe and Ito's colours, which stay apart for colour-blind readers, and two more. */
    private static final List<String> COLOURS =
            List.of("#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7b4fb5", "#8c6d31");

    static final String INK = "#1c2430";
    static final String GREY = "#6b7684";

    /** How a line is drawn. */
    enum Stroke {
        MEASURED,
        PUBLISHED,
        ENVELOPE,
        PROVED,
        /** A single point, with its name beside it. */
        NAMED,
        REFERENCE
    }

    record Line(String name, String colour, Stroke stroke, List<Point> points) {}

    /** The interval is from {@code low} to {@code high}, which equal {@code y} where there is none. */
    record Point(double x, double y, double low, double high) {
        static Point exact(double x, double y) {
            return new Point(x, y, y, y);
        }

        /** Nothing that is drawn can be below 0 or above 100, so an interval is cut off there. */
        static Point of(double x, Estimate estimate) {
            double y = estimate.mean();
            double margin = estimate.hasInterval() ? estimate.margin() : 0;
            return new Point(x, y, Math.max(0, y - margin), Math.max(y, Math.min(100, y + margin)));
        }
    }

    static String colour(int index) {
        return COLOURS.get(index % COLOURS.size());
    }

    /** Whether so many lines can each have a colour of their own. */
    static boolean hasColoursFor(int lines) {
        return lines <= COLOURS.size();
    }

    String json() {
        return JsonMapper.shared().writeValueAsString(this);
    }
}
