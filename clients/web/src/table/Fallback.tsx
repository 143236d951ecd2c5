import { Component, type ReactNode } from "react";

/** Keeps the panels working where the 3D table cannot be drawn. */
export class Fallback extends Component<{ children: ReactNode }> {
  override state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  override render() {
    if (!this.state.failed) return this.props.children;
    return (
      <p className="stage-note">
        The table could not be drawn: it needs WebGL. Every decision can still be made in the
        panels.
      </p>
    );
  }
}
