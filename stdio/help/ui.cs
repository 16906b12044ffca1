// Makes a canvas with a button, and the event system that clicks need. It needs the package com.unity.ugui.
// `edit` then moves things: a UI object has anchorMin, anchorMax, anchoredPosition and sizeDelta.
// For UI Toolkit, write .uxml and .uss files, call `compile`, and add a UIDocument with `edit`.
using UnityEngine.EventSystems;
using UnityEngine.UI;

var canvas = new GameObject("Canvas", typeof(RectTransform), typeof(Canvas), typeof(CanvasScaler), typeof(GraphicRaycaster));
canvas.layer = LayerMask.NameToLayer("UI");
canvas.GetComponent<Canvas>().renderMode = RenderMode.ScreenSpaceOverlay;
canvas.GetComponent<CanvasScaler>().uiScaleMode = CanvasScaler.ScaleMode.ScaleWithScreenSize;
Undo.RegisterCreatedObjectUndo(canvas, "Create canvas");

if (Object.FindAnyObjectByType<EventSystem>() == null)
{
    // The old module throws in a project that uses only the Input System.
    var module = EditorUserBuildSettings.activeScriptCompilationDefines.Contains("ENABLE_LEGACY_INPUT_MANAGER")
        ? typeof(StandaloneInputModule)
        : Type.GetType("UnityEngine.InputSystem.UI.InputSystemUIInputModule, Unity.InputSystem");
    Undo.RegisterCreatedObjectUndo(new GameObject("EventSystem", typeof(EventSystem), module), "Create event system");
}

// DefaultControls also makes panels, images, sliders, toggles, input fields and scroll views.
var button = DefaultControls.CreateButton(new DefaultControls.Resources());
button.transform.SetParent(canvas.transform, false);
button.GetComponentInChildren<Text>().text = "Play";
button.GetComponent<RectTransform>().anchoredPosition = new Vector2(0, -100);
Undo.RegisterCreatedObjectUndo(button, "Create button");
return button;
