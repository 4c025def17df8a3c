package dev.gnaw.math.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** Chooses the kernels once, at start-up. */
public final class Hardware {
    /** Without the instruction, Java emulates a fused multiply-add a thousand times more slowly. */
    static final boolean HAS_FMA = hasFma();

    private static final boolean VECTORISED =
            HAS_FMA && ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();

    public static final Kernels KERNELS = VECTORISED ? new VectorKernels() : new ScalarKernels();

    private Hardware() {}

    private static boolean hasFma() {
        HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        try {
            return vm != null && Boolean.parseBoolean(vm.getVMOption("UseFMA").getValue());
        } catch (IllegalArgumentException notHotSpot) {
            return false;
        }
    }
}
